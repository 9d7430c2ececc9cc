/* Where a command's report goes: text, JSON, SARIF and HTML, as the options ask, with suppressions applied. */
#ifndef CLPAD_CLI_OUTPUTS_H
#define CLPAD_CLI_OUTPUTS_H

#include "cli/command_line.h"
#include "report/report.h"

typedef struct {
    char *path; /* NULL if it was not asked for */
    int descriptor;
    bool created;
} clpad_output;

typedef struct {
    clpad_report report;
    clpad_suppressions suppressions;
    clpad_output log, json, sarif, html;
    bool colour, gen_suppressions, shows_kernels, begun, failed;
} clpad_outputs;

/* Reads the suppressions and opens the files, leaving what is in them. Complains and returns false on failure.
 * Close the outputs either way. */
bool clpad_outputs_open(clpad_outputs *outputs, const clpad_command_line *options);

/* Empties the files once the work has really begun, so that an old report cannot pass for this one. */
void clpad_outputs_begin(clpad_outputs *outputs);

/* Prints the findings that have not been printed yet. */
void clpad_outputs_show_new(clpad_outputs *outputs);

/* Says what the command is waiting for. It is no part of the report. */
void clpad_outputs_remark(clpad_outputs *outputs, const char *message);

/* Prints the rest and the summary, and writes the files. False, after a complaint, if any write failed. */
bool clpad_outputs_finish(clpad_outputs *outputs);

/* Files that were created for work that never began are removed. */
void clpad_outputs_close(clpad_outputs *outputs);

#endif
