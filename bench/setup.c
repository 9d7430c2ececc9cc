#include "setup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_PLATFORMS = 16 };

void bench_check(cl_int error, const char *what) {
    if (!error) return;
    fprintf(stderr, "%s failed with %d\n%s\n", what, error, clpad_error());
    exit(1);
}

bench_setup bench_open(cl_command_queue_properties properties) {
    const char *wanted = getenv("CASE_PLATFORM");
    bench_setup setup = {0};
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count;
    char name[256];
    CHECK(clGetPlatformIDs(MOST_PLATFORMS, platforms, &count));
    for (cl_uint i = 0; i < count && i < MOST_PLATFORMS && !setup.device; i++) {
        CHECK(clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL));
        if (!wanted || strstr(name, wanted)) clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &setup.device, NULL);
    }
    bench_check(setup.device ? CL_SUCCESS : CL_DEVICE_NOT_FOUND, "finding a device");
    cl_int error;
    setup.context = clCreateContext(NULL, 1, &setup.device, NULL, NULL, &error);
    bench_check(error, "clCreateContext");
    setup.queue = clCreateCommandQueue(setup.context, setup.device, properties, &error);
    bench_check(error, "clCreateCommandQueue");
    CHECK(clGetDeviceInfo(setup.device, CL_DEVICE_NAME, sizeof name, name, NULL));
    printf("device: %s", name);
    CHECK(clGetDeviceInfo(setup.device, CL_DRIVER_VERSION, sizeof name, name, NULL));
    printf(", driver %s\n", name);
    return setup;
}

void bench_close(bench_setup *setup) {
    clReleaseCommandQueue(setup->queue);
    clReleaseContext(setup->context);
}

cl_kernel bench_build(const bench_setup *setup, const char *source, const char *options, const char *name) {
    cl_int error;
    cl_program program = clCreateProgramWithSource(setup->context, 1, &source, NULL, &error);
    bench_check(error, "clCreateProgramWithSource");
    error = clBuildProgram(program, 1, &setup->device, options, NULL, NULL);
    cl_kernel kernel = error ? NULL : clCreateKernel(program, name, NULL);
    clReleaseProgram(program);
    return kernel;
}

static int compare(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double bench_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double bench_median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}
