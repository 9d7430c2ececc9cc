/* What the library's benchmarks share: a device, and ways to fail and to summarise. */
#ifndef CLPAD_BENCH_SETUP_H
#define CLPAD_BENCH_SETUP_H

#define CL_TARGET_OPENCL_VERSION 120
#include <clpad/clpad.h>

typedef struct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
} bench_setup;

/* Takes the first device of the platform whose name contains $CASE_PLATFORM, and prints its name. */
bench_setup bench_open(cl_command_queue_properties properties);
void bench_close(bench_setup *setup);

/* Exits on an error. */
#define CHECK(call) bench_check(call, #call)
void bench_check(cl_int error, const char *what);

/* A plain OpenCL kernel, or NULL if it does not build. */
cl_kernel bench_build(const bench_setup *setup, const char *source, const char *options, const char *name);

double bench_seconds(void);

/* Sorts the values. */
double bench_median(double *values, size_t count);

#endif
