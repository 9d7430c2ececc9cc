/* Linked with tests/cases/run_case.c, makes it launch through libclpad. $CASE_COMPILED names the output of clpad
 * compile for the case, and $CASE_PLACE may be "pool". */
#define CL_TARGET_OPENCL_VERSION 120
#include "base/files.h"

#include <clpad/clpad.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

static cl_context context;
static cl_device_id device;
static clpad_kernel *kernel;

static cl_int explained(cl_int error) {
    if (error) fprintf(stderr, "%s\n", clpad_error());
    return error;
}

cl_int __wrap_clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                             void (*notify)(cl_program, void *), void *user) {
    (void)count, (void)options, (void)notify, (void)user;
    device = devices[0];
    return clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof context, &context, NULL);
}

cl_kernel __wrap_clCreateKernel(cl_program program, const char *name, cl_int *error) {
    (void)program;
    const char *path = getenv("CASE_COMPILED"), *place = getenv("CASE_PLACE");
    clpad_text text = {0};
    bool found = path && clpad_read_file(path, SIZE_MAX, &text);
    *error = explained(clpad_create(context, device, found ? text.data : NULL, name, NULL, &kernel));
    if (!*error && place && !strcmp(place, "pool")) *error = explained(clpad_set_place(kernel, NULL, CLPAD_POOL));
    clpad_text_free(&text);
    return NULL;
}

cl_int __wrap_clReleaseKernel(cl_kernel unused) {
    (void)unused;
    clpad_release(kernel);
    kernel = NULL;
    return CL_SUCCESS;
}

cl_int __wrap_clSetKernelArg(cl_kernel unused, cl_uint index, size_t size, const void *value) {
    (void)unused;
    return explained(clpad_set_arg(kernel, index, size, value));
}

cl_int __wrap_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel unused, cl_uint dimensions, const size_t *offset,
                                     const size_t *global, const size_t *local, cl_uint wait_count,
                                     const cl_event *waits, cl_event *event) {
    (void)unused;
    return explained(clpad_enqueue(queue, kernel, dimensions, offset, global, local, wait_count, waits, event));
}
