/* Scenarios in which a checker's own waits and launches would show: a kernel that runs until the host stops it, a
 * launch from a callback, and launches whose device or groups the driver decides on. */
#include "host.h"

#include <stdatomic.h>

enum { BACKLOG = 300, PAUSE_US = 1000 };

static cl_kernel new_kernel(const host *h, const char *source, const char *options) {
    cl_int status;
    cl_program program = create_program(h, source);
    CHECK(clBuildProgram(program, 0, NULL, options, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "k", &status);
    CHECK(status | clReleaseProgram(program));
    return kernel;
}

/* While a second kernel waits for the host, does with the first what ARGUMENT says: "wait", "poll", launch a "backlog"
 * of it, or "hang". */
static void overtaken(host *h) {
    enum { STARTED, RELEASED };
    cl_device_svm_capabilities able = 0;
    clGetDeviceInfo(h->device, CL_DEVICE_SVM_CAPABILITIES, sizeof able, &able, NULL);
    if (!(able & CL_DEVICE_SVM_FINE_GRAIN_BUFFER)) quit(UNSUPPORTED);
    atomic_int *flags = clSVMAlloc(h->context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 2 * sizeof *flags, 0);
    if (!flags) quit(UNSUPPORTED);
    flags[STARTED] = flags[RELEASED] = 0;
    cl_kernel spin = new_kernel(h, "__kernel void k(volatile __global int *f) { f[0] = 1; while (!f[1]); }", NULL);
    CHECK(clSetKernelArgSVMPointer(spin, 0, flags));
    cl_event event;
    cl_int status = CL_QUEUED;
    prepare(h, put_source, NULL);
    launch(h, NULL, &event);
    CHECK(clEnqueueTask(h->queue, spin, 0, NULL, NULL) | clFlush(h->queue));
    while (!flags[STARTED]) usleep(PAUSE_US);
    if (!strcmp(h->argument, "wait")) CHECK(clWaitForEvents(1, &event));
    while (!strcmp(h->argument, "poll") && status > CL_COMPLETE)
        CHECK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    for (int i = 0; !strcmp(h->argument, "backlog") && i < BACKLOG; i++) launch(h, NULL, NULL);
    flags[RELEASED] = strcmp(h->argument, "hang") != 0;
    print_result(h);
    CHECK(clReleaseEvent(event) | clReleaseKernel(spin));
    clSVMFree(h->context, flags);
}

static atomic_bool launched;

static void on_written(cl_event event, cl_int status, void *h) {
    (void)event, (void)status;
    launch(h, NULL, NULL);
    launched = true;
}

/* The kernel's first launch comes from a callback. */
static void chained(host *h) {
    static const int zero;
    cl_int status;
    cl_event gate = clCreateUserEvent(h->context, &status), written;
    CHECK(status);
    prepare(h, put_source, NULL);
    CHECK(clEnqueueWriteBuffer(h->queue, h->buffer, CL_FALSE, 0, sizeof zero, &zero, 1, &gate, &written));
    CHECK(clSetEventCallback(written, CL_COMPLETE, on_written, h) | clFlush(h->queue));
    CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
    while (!launched) usleep(PAUSE_US);
    print_result(h);
    CHECK(clReleaseEvent(gate) | clReleaseEvent(written));
}

static void other_device(host *h) {
    cl_device_id devices[2];
    cl_uint count;
    cl_int status;
    CHECK(clGetDeviceIDs(h->platform, CL_DEVICE_TYPE_ALL, 2, devices, &count));
    if (count < 2) quit(UNSUPPORTED);
    release_all(h);
    h->context = clCreateContext(NULL, 2, devices, NULL, NULL, &status);
    CHECK(status);
    h->queue = clCreateCommandQueue(h->context, devices[1], 0, &status);
    CHECK(status);
    h->buffer = clCreateBuffer(h->context, 0, ITEMS * sizeof(int), NULL, &status);
    CHECK(status);
    h->program = create_program(h, put_source);
    CHECK(clBuildProgram(h->program, 1, devices, NULL, NULL, NULL));
    prepare(h, NULL, NULL);
    printf("%d\n", clEnqueueTask(h->queue, h->kernel, 0, NULL, NULL));
}

/* Prints the groups that the driver chooses. */
static void chosen_groups(host *h) {
    static const size_t ranges[][2] = {{64, 1}, {1000, 1}, {2991, 1}, {65536, 1}, {100, 60}, {1009, 6}, {6, 1009}};
    cl_kernel kernel = new_kernel(h,
                                  "__kernel void k(__global int *out) {\n"
                                  "    __local int sizes[4096];\n"
                                  "    int n = get_local_size(0) * get_local_size(1);\n"
                                  "    int me = get_local_id(1) * get_local_size(0) + get_local_id(0);\n"
                                  "    sizes[me] = get_local_size(0) * 10000 + get_local_size(1);\n"
                                  "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                                  "    if (!get_global_id(0) && !get_global_id(1)) *out = sizes[n - 1 - me];\n"
                                  "}\n",
                                  NULL);
    CHECK(clSetKernelArg(kernel, 0, sizeof h->buffer, &h->buffer));
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        CHECK(clEnqueueNDRangeKernel(h->queue, kernel, ranges[i][1] > 1 ? 2 : 1, NULL, ranges[i], NULL, 0, NULL, NULL));
        print_result(h);
    }
    CHECK(clReleaseKernel(kernel));
}

const scenario order_scenarios[] = {
    {"overtaken", overtaken},         {"chained", chained}, {"other-device", other_device},
    {"chosen-groups", chosen_groups}, {NULL, NULL},
};
