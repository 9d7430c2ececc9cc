/* The host's time for one clpad_enqueue, over that for a plain clEnqueueNDRangeKernel. The two take turns in short
 * batches, and the queue is drained between batches, off the clock, so that neither waits for the device. */
#include "setup.h"

#include <stdio.h>

enum { ROUNDS = 301, BATCH = 100, GROUP = 32 };

/* The plain kernels take what their author would have to pass: a count, and local memory or a scratch buffer. */
#define BODY "tile[get_local_id(0)] = n; barrier(FENCE); out[get_local_id(0)] = tile[0];"
static const char plain_source[] = "__kernel void copy(__global int *out, uint n, SPACE int *tile) {" BODY "}";
static const char padded_source[] = "#define FENCE CLK_LOCAL_MEM_FENCE\n"
                                    "__kernel void copy(__global int *out, CLPAD_SHARED(int, tile)) {"
                                    "CLPAD_BEGIN(copy); uint n = CLPAD_COUNT(tile);" BODY "CLPAD_END; }";

static double microseconds(void) { return bench_seconds() * 1e6; }

static double time_batch(cl_command_queue queue, cl_kernel plain, clpad_kernel *padded, bool change_count) {
    size_t size = GROUP;
    double start = microseconds();
    for (cl_uint count = GROUP; count < GROUP + BATCH; count++) {
        if (change_count)
            CHECK(plain ? clSetKernelArg(plain, 1, sizeof count, &count) : clpad_set_count(padded, "tile", count));
        CHECK(plain ? clEnqueueNDRangeKernel(queue, plain, 1, NULL, &size, &size, 0, NULL, NULL)
                    : clpad_enqueue(queue, padded, 1, NULL, &size, &size, 0, NULL, NULL));
    }
    double each = (microseconds() - start) / BATCH;
    CHECK(clFinish(queue));
    return each;
}

static void compare(const char *place, cl_command_queue queue, cl_kernel plain, clpad_kernel *padded,
                    bool change_count) {
    double plain_times[ROUNDS], padded_times[ROUNDS], ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        plain_times[round] = time_batch(queue, plain, NULL, change_count);
        padded_times[round] = time_batch(queue, NULL, padded, change_count);
        ratios[round] = padded_times[round] / plain_times[round];
    }
    printf("%-5s %-8s count: plain %5.2f us, clpad %5.2f us, ratio %.2f\n", place, change_count ? "changing" : "same",
           bench_median(plain_times, ROUNDS), bench_median(padded_times, ROUNDS), bench_median(ratios, ROUNDS));
}

static void run(const bench_setup *setup, clpad_place place, cl_mem out, cl_mem scratch) {
    bool local = place == CLPAD_LOCAL;
    const char *options =
        local ? "-DSPACE=__local -DFENCE=CLK_LOCAL_MEM_FENCE" : "-DSPACE=__global -DFENCE=CLK_GLOBAL_MEM_FENCE";
    cl_kernel plain = bench_build(setup, plain_source, options, "copy");
    CHECK(clSetKernelArg(plain, 0, sizeof out, &out));
    CHECK(clSetKernelArg(plain, 1, sizeof(cl_uint), &(cl_uint){GROUP}));
    CHECK(local ? clSetKernelArg(plain, 2, GROUP * sizeof(cl_int), NULL)
                : clSetKernelArg(plain, 2, sizeof scratch, &scratch));
    clpad_kernel *padded;
    CHECK(clpad_create(setup->context, setup->device, padded_source, "copy", NULL, &padded));
    CHECK(clpad_set_arg(padded, 0, sizeof out, &out));
    CHECK(clpad_set_count(padded, "tile", GROUP));
    CHECK(clpad_set_place(padded, "tile", place));
    compare(local ? "local" : "pool", setup->queue, plain, padded, false);
    compare(local ? "local" : "pool", setup->queue, plain, padded, true);
    clpad_release(padded);
    clReleaseKernel(plain);
}

int main(void) {
    bench_setup setup = bench_open(0);
    cl_mem buffers[2];
    for (int i = 0; i < 2; i++) {
        cl_int error;
        buffers[i] = clCreateBuffer(setup.context, CL_MEM_READ_WRITE, GROUP * sizeof(cl_int), NULL, &error);
        bench_check(error, "clCreateBuffer");
    }
    run(&setup, CLPAD_LOCAL, buffers[0], buffers[1]);
    run(&setup, CLPAD_POOL, buffers[0], buffers[1]);
    for (int i = 0; i < 2; i++) clReleaseMemObject(buffers[i]);
    bench_close(&setup);
    return 0;
}
