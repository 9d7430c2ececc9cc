/* The whole time of a small launch, with its four arguments; launches.py compares it under `clpad run`. In the mode
 * `batch` they follow each other, in `finish` each is waited for, and in `vary` each has another size. */
#include "setup.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { ITEMS = 1 << 15, GROUP = 128, WARM_UP = 200, LAUNCHES = 10000 };

static const char source[] = "__kernel void relax(__global const float *from, __global float *to, uint n, float dt) {\n"
                             "    __local float near[128];\n"
                             "    uint lane = get_local_id(0), i = get_global_id(0);\n"
                             "    near[lane] = i < n ? from[i] : 0;\n"
                             "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                             "    if (i < n) to[i] = mix(near[lane], near[lane ^ 1], dt);\n"
                             "}\n";

static void launch(cl_command_queue queue, cl_kernel kernel, const cl_mem *buffers, unsigned turn, bool varies) {
    cl_uint n = ITEMS - (varies ? turn : 0);
    float dt = 1.0f / (float)(turn + 1);
    size_t local = GROUP, global = (n + local - 1) / local * local;
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffers[turn % 2]));
    CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &buffers[1 - turn % 2]));
    CHECK(clSetKernelArg(kernel, 2, sizeof n, &n));
    CHECK(clSetKernelArg(kernel, 3, sizeof dt, &dt));
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
}

int main(int argc, char **argv) {
    const char *mode = argc == 2 ? argv[1] : "";
    bool waits = !strcmp(mode, "finish"), varies = !strcmp(mode, "vary");
    if (!waits && !varies && strcmp(mode, "batch") != 0) return fputs("usage: launches batch|finish|vary\n", stderr), 2;
    bench_setup setup = bench_open(0);
    static float zeros[ITEMS];
    cl_mem buffers[2];
    for (int i = 0; i < 2; i++) {
        cl_int error;
        buffers[i] = clCreateBuffer(setup.context, CL_MEM_COPY_HOST_PTR, sizeof zeros, zeros, &error);
        CHECK(error);
    }
    cl_kernel kernel = bench_build(&setup, source, "", "relax");
    double start = 0;
    for (unsigned turn = 0; turn < WARM_UP + LAUNCHES; turn++) {
        if (turn == WARM_UP) CHECK(clFinish(setup.queue)), start = bench_seconds();
        launch(setup.queue, kernel, buffers, turn, varies);
        if (waits) CHECK(clFinish(setup.queue));
    }
    CHECK(clFinish(setup.queue));
    printf("%.2f us a launch\n", (bench_seconds() - start) * 1e6 / LAUNCHES);
    clReleaseKernel(kernel);
    for (int i = 0; i < 2; i++) clReleaseMemObject(buffers[i]);
    bench_close(&setup);
    return 0;
}
