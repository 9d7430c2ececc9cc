#include "cli/selftest/subject.h"

#include "cli/commands.h"
#include "cli/target.h"

#include <clpad/clpad.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern const char clpad_self_test_pool[];

enum { LARGEST_GROUP = 64, GROUPS = 1024, POOL_BYTES = 64 << 10, PATIENCE_SECONDS = 120 };

typedef struct {
    clpad_target target;
    cl_mem data;
    size_t items, group;
} subject;

static cl_int values[LARGEST_GROUP * GROUPS];

static const char *newest_dialect(cl_device_id device) {
    char *version = clpad_device_string(device, CL_DEVICE_VERSION);
    const char *option = !version || clpad_starts_with(version, "OpenCL 1.") ? "-w"
                         : clpad_starts_with(version, "OpenCL 2.")           ? "-w -cl-std=CL2.0"
                                                                             : "-w -cl-std=CL3.0";
    free(version);
    return option;
}

static void shrink_group(subject *s, size_t limit) {
    while (s->group > 2 && s->group > limit) s->group /= 2;
}

static int launch_kernel(subject *s, const char *name) {
    const clpad_target *t = &s->target;
    bool is_optional = clpad_starts_with(name, "sub_group");
    cl_program program = clCreateProgramWithSource(t->context, 1, &(const char *){clpad_self_test_kernels}, NULL, NULL);
    bool is_built =
        program && !clBuildProgram(program, 1, &t->device, is_optional ? newest_dialect(t->device) : "-w", NULL, NULL);
    char *names = is_built ? clpad_program_kernel_names(program) : NULL;
    cl_kernel kernel = names && strstr(names, name) ? clCreateKernel(program, name, NULL) : NULL;
    size_t limit = LARGEST_GROUP;
    if (kernel) clGetKernelWorkGroupInfo(kernel, t->device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
    shrink_group(s, limit);
    bool has_run = kernel && !clSetKernelArg(kernel, 0, sizeof(cl_mem), &s->data) &&
                   !clEnqueueNDRangeKernel(t->queue, kernel, 1, NULL, &s->items, &s->group, 0, NULL, NULL);
    int status = has_run ? 0 : names && !kernel && is_optional ? CLPAD_SUBJECT_LACKS_KERNEL : CLPAD_SUBJECT_FAILED;
    free(names);
    if (kernel) clReleaseKernel(kernel);
    if (program) clReleaseProgram(program);
    return status;
}

static int launch_with_pool(subject *s) {
    const clpad_target *t = &s->target;
    clpad_kernel *kernel;
    size_t limit;
    bool has_run = !clpad_create(t->context, t->device, clpad_self_test_pool, CLPAD_POOL_TEST,
                                 &(clpad_options){.pool_limit = POOL_BYTES, .no_probe = true}, &kernel) &&
                   !clpad_set_arg(kernel, 0, sizeof(cl_mem), &s->data) && !clpad_set_count(kernel, "tile", s->group) &&
                   !clpad_set_count(kernel, "own", 3) && !clpad_set_place(kernel, NULL, CLPAD_POOL) &&
                   !clpad_max_group_size(kernel, CLPAD_POOL, &limit);
    if (has_run) shrink_group(s, limit);
    has_run = has_run && !clpad_enqueue(t->queue, kernel, 1, NULL, &s->items, &s->group, 0, NULL, NULL);
    clpad_release(kernel);
    return has_run ? 0 : CLPAD_SUBJECT_FAILED;
}

static int run(subject *s, const char *name) {
    for (size_t i = 0; i < s->items; i++) values[i] = (cl_int)i;
    s->data = clCreateBuffer(s->target.context, CL_MEM_COPY_HOST_PTR, s->items * sizeof *values, values, NULL);
    if (!s->data) return CLPAD_SUBJECT_FAILED;
    int status = strcmp(name, CLPAD_POOL_TEST) ? launch_kernel(s, name) : launch_with_pool(s);
    if (!status &&
        clEnqueueReadBuffer(s->target.queue, s->data, CL_TRUE, 0, s->items * sizeof *values, values, 0, NULL, NULL))
        status = CLPAD_SUBJECT_FAILED;
    for (size_t i = 0; !status && i < s->items; i++)
        if (values[i] != 3 * (cl_int)i + 1) status = CLPAD_SUBJECT_WRONG;
    clReleaseMemObject(s->data);
    return status;
}

int clpad_subject_command(int argc, char **argv) {
    subject s = {.items = CLPAD_COUNT_OF(values), .group = LARGEST_GROUP};
    alarm(PATIENCE_SECONDS);
    /* A driver that is known to be bad is tried all the same, since it may have been mended. */
    const char *given = getenv(CLPAD_FACTS_VARIABLE);
    char *facts = clpad_format("miscompiles_twins=0,%s", given ? given : "");
    if (facts) setenv(CLPAD_FACTS_VARIABLE, facts, 1);
    free(facts);
    int status =
        argc == 3 && clpad_target_open(&s.target, strtoul(argv[1], NULL, 10)) ? run(&s, argv[2]) : CLPAD_SUBJECT_FAILED;
    clpad_target_close(&s.target);
    return status;
}
