#ifndef CLPAD_CLI_TRACE_DIRECTIVES_H
#define CLPAD_CLI_TRACE_DIRECTIVES_H

#include "base/arena.h"
#include "report/finding.h"

/* The place that the #line directives above it claim for a place. It has no file if there are none. */
clpad_location clpad_follow_line_directive(clpad_location place, clpad_arena *arena);

#endif
