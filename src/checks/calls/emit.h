/* Lets a record say by which calls its work-item came to a helper. */
#ifndef CLPAD_CHECKS_CALLS_EMIT_H
#define CLPAD_CHECKS_CALLS_EMIT_H

#include "frontend/emit/hooks.h"

/* An expression for a number of a site's in the function being written, with the route. */
const char *with_route(emitter *e, unsigned number);

#endif
