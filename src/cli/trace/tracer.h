/* Gives new findings the names that users know: the functions and lines of the host's stacks, and the files that the
 * kernels' text came from. */
#ifndef CLPAD_CLI_TRACE_TRACER_H
#define CLPAD_CLI_TRACE_TRACER_H

#include "cli/command_line.h"
#include "cli/trace/frames.h"
#include "cli/trace/passages.h"
#include "report/report.h"

typedef struct {
    clpad_report *report;
    const clpad_command_line *options;
    char *directory;
    clpad_symbolizer symbolizer;
    clpad_shelf shelf;
} clpad_tracer;

/* Has the report call it. Complains and returns false at a --source-path that is no folder. Stop it either way. */
bool clpad_tracer_start(clpad_tracer *tracer, const clpad_command_line *options, clpad_report *report);
void clpad_tracer_stop(clpad_tracer *tracer);

#endif
