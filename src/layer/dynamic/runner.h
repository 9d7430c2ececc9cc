/* libclpad's kernels, as the layer uses them. Its OpenCL calls pass through the hooks,
 * like those of an application that links it. */
#ifndef CLPAD_LAYER_DYNAMIC_RUNNER_H
#define CLPAD_LAYER_DYNAMIC_RUNNER_H

#include "layer/next.h"

typedef struct clpad_runner clpad_runner;

/* The strings last until the thread's next call. */
typedef struct {
    const char *message, *kernel, *file; /* `file` may be NULL */
    unsigned line;
} clpad_failure;

/* These give codes that clEnqueueNDRangeKernel may return, and fill in `failure` unless the checker has seen it.
 * Calls on one runner must not overlap. */
cl_int clpad_runner_create(cl_context context, cl_device_id device, const char *text, const char *options,
                           const char *kernel, size_t local_limit, clpad_runner **runner, clpad_failure *failure);
cl_int clpad_runner_set(clpad_runner *runner, cl_uint index, size_t size, const void *value, bool is_svm,
                        clpad_failure *failure);
cl_int clpad_runner_enqueue(clpad_runner *runner, cl_command_queue queue, cl_uint dimensions, const size_t *offset,
                            const size_t *global, const size_t *local, cl_uint wait_count, const cl_event *waits,
                            cl_event *event, clpad_failure *failure);
void clpad_runner_release(clpad_runner *runner);

#endif
