/* Drives libclpad for an application that knows nothing of it, and says where its failures lie. */
#include "layer/dynamic/runner.h"

#include "library/kernel.h"

#include <string.h>

static cl_int fail(const clpad_kernel *k, const char *name, cl_int error, clpad_failure *failure) {
    const clpad_sized_array *a = k ? k->sizing->culprit : NULL;
    *failure = (clpad_failure){.message = clpad_error(), .kernel = name};
    if (a) failure->message += strlen(a->file) + strcspn(failure->message + strlen(a->file), " ") + 1;
    if (!a && k && k->sizing->manifest.array_count) a = k->sizing->manifest.arrays;
    if (a) failure->file = a->file, failure->line = (unsigned)a->line;
    if (error == CL_INVALID_BUFFER_SIZE) return CL_INVALID_KERNEL_ARGS;
    return error == CL_BUILD_PROGRAM_FAILURE || error == CL_INVALID_KERNEL_DEFINITION ? CL_INVALID_PROGRAM_EXECUTABLE
                                                                                      : error;
}

cl_int clpad_runner_create(cl_context context, cl_device_id device, const char *text, const char *options,
                           const char *kernel, size_t local_limit, clpad_runner **runner, clpad_failure *failure) {
    clpad_kernel *k;
    clpad_caller.is_guest = true;
    cl_int error = clpad_create(context, device, text, kernel,
                                &(clpad_options){.build_options = options, .local_limit = local_limit}, &k);
    clpad_caller.is_guest = false;
    *runner = (clpad_runner *)k;
    return error ? fail(NULL, kernel, error, failure) : CL_SUCCESS;
}

cl_int clpad_runner_set(clpad_runner *runner, cl_uint index, size_t size, const void *value, bool is_svm,
                        clpad_failure *failure) {
    clpad_kernel *k = (clpad_kernel *)runner;
    clpad_caller.is_guest = true;
    cl_int error =
        is_svm ? clpad_set_arg_svm(k, index, *(const void *const *)value) : clpad_set_arg(k, index, size, value);
    clpad_caller.is_guest = false;
    return error ? fail(NULL, k->source.target->name, CL_INVALID_KERNEL_ARGS, failure) : CL_SUCCESS;
}

cl_int clpad_runner_enqueue(clpad_runner *runner, cl_command_queue queue, cl_uint dimensions, const size_t *offset,
                            const size_t *global, const size_t *local, cl_uint wait_count, const cl_event *waits,
                            cl_event *event, clpad_failure *failure) {
    clpad_kernel *k = (clpad_kernel *)runner;
    clpad_caller.has_launched = false;
    k->sizing->culprit = NULL;
    clpad_caller.is_guest = true;
    cl_int error = clpad_enqueue(queue, k, dimensions, offset, global, local, wait_count, waits, event);
    clpad_caller.is_guest = false;
    return error && !clpad_caller.has_launched ? fail(k, k->source.target->name, error, failure) : error;
}

void clpad_runner_release(clpad_runner *runner) {
    clpad_caller.is_guest = true;
    clpad_release((clpad_kernel *)runner);
    clpad_caller.is_guest = false;
}
