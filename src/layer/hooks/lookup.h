/* A wrapper of an extension function serves every platform, so it finds the driver's own by its object. */
#ifndef CLPAD_LAYER_HOOKS_LOOKUP_H
#define CLPAD_LAYER_HOOKS_LOOKUP_H

#include "layer/next.h"

/* NULL if the object is not valid, or its driver has no such function. */
void *clpad_function_of_context(cl_context context, const char *name);
void *clpad_function_of_kernel(cl_kernel kernel, const char *name);
void *clpad_function_of_queue(cl_command_queue queue, const char *name);

/* A list of these ends with a NULL name. */
typedef struct {
    const char *name;
    void *wrapper;
} clpad_wrapper;

#endif
