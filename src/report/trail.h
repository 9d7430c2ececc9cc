/* What led to a finding: the launch, the host's calls, and the calls inside the kernel. Any part may be empty. */
#ifndef CLPAD_REPORT_TRAIL_H
#define CLPAD_REPORT_TRAIL_H

#include "base/schema.h"

/* The layer knows a native frame only by its module and its address there; the command looks up the rest. */
typedef struct {
    const char *function, *file, *module; /* may be NULL */
    unsigned line;
    uint64_t address;
} clpad_frame;

typedef struct {
    uint64_t global, local, offset; /* `local` is 0 if the driver chooses */
} clpad_axis;

typedef struct {
    const char *name, *value; /* the latter as JSON */
    const char *words;        /* both, for people */
} clpad_given;

/* Frames come innermost first. */
typedef struct clpad_trail {
    uint64_t launch; /* among its kernel's, from 1; or 0 */
    const clpad_axis *axes;
    const clpad_given *arguments;
    const clpad_frame *calls, *stack;
    const clpad_frame *creation; /* the stack that made the finding's "object" */
    size_t axis_count, argument_count, call_count, stack_count, creation_count;
} clpad_trail;

extern const clpad_schema clpad_frame_schema, clpad_trail_schema;

/* A deep copy, or NULL. */
clpad_trail *clpad_trail_copy(const clpad_trail *trail, clpad_arena *arena);

/* Appends such as "launch 58, global 64, local 8: out of 256 bytes, by = 1". */
void clpad_write_launch(clpad_text *text, const clpad_trail *trail);

/* Appends its function, or else where it lies in its module. */
void clpad_write_frame(clpad_text *text, const clpad_frame *frame);

/* Whether it has a line in a file that is likely to be the user's, and not the system's or a package's. */
bool clpad_frame_is_own(const clpad_frame *frame);

#endif
