/* Runs an application under the checks, for `clpad run` and `clpad replay`. */
#ifndef CLPAD_CLI_RUN_H
#define CLPAD_CLI_RUN_H

#include "cli/outputs.h"

/* Is given the finished report and the application's status from waitpid. False fails the run. */
typedef bool clpad_closing(void *user, clpad_outputs *outputs, int status);

/* Runs the options' operands, and frees the options. `closing` may be NULL. Returns the exit status. */
int clpad_run(clpad_command_line *options, clpad_closing *closing, void *user);

#endif
