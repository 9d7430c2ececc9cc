/* Programs with run-time-sized arrays. No driver builds one, so the application's program stays unbuilt and is only a
 * face. A stand-in, in which those kernels are empty, answers its queries and takes its arguments, and libclpad
 * runs the launches. */
#ifndef CLPAD_LAYER_DYNAMIC_LOWERED_H
#define CLPAD_LAYER_DYNAMIC_LOWERED_H

#include "layer/state/kernel.h"

/* The result of one build. Constant once shared, but for `kernels`. */
typedef struct clpad_lowered {
    atomic_uint references;
    json_t *units;       /* [{"source", "options"}], each a compiled file; several only after a link */
    cl_program stand_in; /* NULL if the program is its own, after a link, or has not been built */
    char *options;       /* the application's */
    char *log;           /* NULL unless the source was refused */
    bool is_whole;       /* from clBuildProgram, and so can be saved as a binary */
    bool from_binary;

    pthread_mutex_t mutex; /* guards the list, and is held across a launch; taken after a kernel's */
    struct clpad_lowered_kernel *kernels;
} clpad_lowered;

/* Takes `units` over. NULL if memory runs out. */
clpad_lowered *clpad_lowered_new(json_t *units);

/* Asks the front end. NULL if the source has no run-time sizes, and is to be left alone. Errors are reported. */
clpad_lowered *clpad_lower(clpad_context_record *context, cl_device_id device, const clpad_build_source *source);

/* A new reference, or NULL for an ordinary program. */
clpad_lowered *clpad_lowered_of(cl_program handle);

/* Takes `lowered`, which may be NULL, over. */
void clpad_lowered_attach(cl_program handle, clpad_lowered *lowered);

/* Takes NULL. */
void clpad_lowered_release(clpad_lowered *lowered);

/* False if the kernel has no run-time sizes, or has an argument unset: then the stand-in's kernel is the one to launch.
 */
bool clpad_lowered_launch(clpad_lowered *lowered, clpad_command *launch);

#endif
