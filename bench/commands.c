/* A million commands on two queues that hand a buffer back and forth by events. Run it plain and under `clpad run`. It
 * prints the time and the peak memory of the last tenth over those of the second; the first has the builds. */
#include "setup.h"

#include <stdio.h>
#include <sys/resource.h>

enum { TENTH = 100000, ROUND = 4, ROUNDS_UNWAITED = 50, ITEMS = 64 };

static double peak_mebibytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static void run_tenth(cl_command_queue first, cl_command_queue second, cl_kernel kernel, cl_mem buffer) {
    static cl_int in[ITEMS], out[ITEMS];
    size_t size = ITEMS;
    for (int round = 1; round <= TENTH / ROUND; round++) {
        cl_event written, read;
        CHECK(clEnqueueWriteBuffer(first, buffer, CL_FALSE, 0, sizeof in, in, 0, NULL, &written));
        CHECK(clFlush(first));
        CHECK(clEnqueueNDRangeKernel(second, kernel, 1, NULL, &size, &size, 1, &written, NULL));
        CHECK(clEnqueueReadBuffer(second, buffer, CL_FALSE, 0, sizeof out, out, 0, NULL, &read));
        CHECK(clFlush(second));
        CHECK(clEnqueueBarrierWithWaitList(first, 1, &read, NULL));
        CHECK(clReleaseEvent(written));
        CHECK(clReleaseEvent(read));
        if (round % ROUNDS_UNWAITED == 0) CHECK(clFinish(first));
    }
}

int main(void) {
    bench_setup setup = bench_open(0);
    cl_int error;
    cl_command_queue second = clCreateCommandQueue(setup.context, setup.device, 0, &error);
    CHECK(error);
    cl_mem buffer = clCreateBuffer(setup.context, 0, ITEMS * sizeof(cl_int), NULL, &error);
    CHECK(error);
    cl_kernel kernel = bench_build(&setup, "__kernel void add(__global int *p) { p[get_global_id(0)]++; }", "", "add");
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
    double times[10], peaks[10];
    for (int i = 0; i < 10; i++) {
        double start = bench_seconds();
        run_tenth(setup.queue, second, kernel, buffer);
        times[i] = bench_seconds() - start;
        peaks[i] = peak_mebibytes();
    }
    printf("a command: %.1f us, then %.2fx\npeak memory: %.1f MiB, then %.2fx\n", times[1] * 1e6 / TENTH,
           times[9] / times[1], peaks[1], peaks[9] / peaks[1]);
    clReleaseKernel(kernel);
    clReleaseMemObject(buffer);
    clReleaseCommandQueue(second);
    bench_close(&setup);
    return 0;
}
