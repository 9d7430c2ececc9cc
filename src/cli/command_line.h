/* The options of all commands, from one table that also gives each command's help. */
#ifndef CLPAD_CLI_COMMAND_LINE_H
#define CLPAD_CLI_COMMAND_LINE_H

#include "base/arena.h"
#include "base/text.h"

#include <stdbool.h>
#include <stdint.h>

/* One bit for each command that takes options. */
typedef enum { CLPAD_FOR_RUN = 1, CLPAD_FOR_CHECK = 2, CLPAD_FOR_COMPILE = 4, CLPAD_FOR_REPLAY = 8 } clpad_subcommand;

typedef struct {
    const char **items;
    size_t count;
} clpad_strings;

/* Strings point into argv. */
typedef struct {
    clpad_arena arena;
    clpad_strings checks, kernels, skipped_kernels, undropped_kernels, suppression_files, source_paths;
    unsigned chosen_checks, skipped_checks; /* a bit for each in the table; `checks` names what they leave */
    const char *json, *sarif, *html, *log, *output, *capture, *source;
    clpad_text build_options; /* -D, -U, -I and -cl-*, quoted as for clBuildProgram */
    const char *standard;     /* of -cl-std=, as "CL1.2" */
    uint64_t local_mem_size, error_exitcode, instrument_timeout, warp_size, banks, lockstep, child_seconds;
    uint64_t device; /* UINT64_MAX for none */
    uint64_t cache_size;
    int64_t start; /* when the command began, by clpad_now */
    bool strict, gen_suppressions, profile, dynamic_arrays, no_reuse, no_shortcuts, stop_on_error, full_stacks, help;
    bool has_checks; /* --checks was given */
    bool is_replay;
    char **operands; /* what is no option, up to a NULL */
} clpad_command_line;

/* Reads argv[1] onwards, up to "--"; for `run`, also up to the first operand. Complains and returns false at a bad
 * option. Free the options either way. */
bool clpad_command_line_parse(clpad_command_line *options, clpad_subcommand command, int argc, char **argv);
void clpad_command_line_free(clpad_command_line *options);

/* Chooses other checks after all, as a bit for each. Those that were skipped stay out. */
void clpad_command_line_choose(clpad_command_line *options, unsigned checks);

/* Appends a build option with its value, so that the value stays one word. */
void clpad_command_line_quote(clpad_text *text, const char *name, const char *value);
void clpad_command_line_print(clpad_subcommand command);

#endif
