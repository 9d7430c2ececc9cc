/* Arrays of three types and odd lengths in one kernel. Carved by hand from one block in this order, the vectors and the
 * structs would be misaligned; here the host gives counts, and the table shows where each array went.
 *
 *     cc mixed_types.c -o mixed_types $(pkg-config --cflags --libs clpad)
 *     ./mixed_types
 */
#define CL_TARGET_OPENCL_VERSION 120
#include <clpad/clpad.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char source[] =
    "typedef struct { long sum; short last; } Bin;\n"
    "\n"
    "__kernel void bin(__global long *out, CLPAD_SHARED(uchar, keys), CLPAD_SHARED(int4, points),\n"
    "                  CLPAD_SHARED(Bin, bins)) {\n"
    "    CLPAD_BEGIN(bin);\n"
    "    uint me = get_local_id(0), items = get_local_size(0);\n"
    "    for (uint i = me; i < CLPAD_COUNT(keys); i += items) {\n"
    "        keys[i] = (i + get_group_id(0)) % CLPAD_COUNT(bins);\n"
    "        points[i] = (int4)(i, 1, 2, 3);\n"
    "    }\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    for (uint b = me; b < CLPAD_COUNT(bins); b += items) {\n"
    "        bins[b] = (Bin){0, 0};\n"
    "        for (uint i = 0; i < CLPAD_COUNT(keys); i++)\n"
    "            if (keys[i] == b) bins[b] = (Bin){bins[b].sum + points[i].x + points[i].w, i};\n"
    "        out[get_group_id(0) * CLPAD_COUNT(bins) + b] = 1000 * bins[b].sum + bins[b].last;\n"
    "    }\n"
    "    CLPAD_END;\n"
    "}\n";

enum { GROUPS = 8, GROUP_SIZE = 32, POINTS = 101, BINS = 7 };

static void check(cl_int error) {
    if (!error) return;
    fprintf(stderr, "error %d: %s\n", error, clpad_error());
    exit(1);
}

/* A GPU if there is one, else any device. $CASE_PLATFORM, a part of a platform's name, narrows the choice. */
static cl_device_id pick_device(void) {
    const char *wanted = getenv("CASE_PLATFORM");
    cl_platform_id platforms[16];
    cl_uint count = 0;
    cl_device_id device = NULL;
    clGetPlatformIDs(16, platforms, &count);
    for (cl_uint i = 0; i < count && i < 16; i++) {
        char name[256] = "";
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (wanted && !strstr(name, wanted)) continue;
        if (!clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, NULL)) break;
        if (!device) clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    }
    if (device) return device;
    fputs("no OpenCL device\n", stderr);
    exit(1);
}

static cl_long expected(int group, int bin) {
    cl_long sum = 0, last = 0;
    for (int i = 0; i < POINTS; i++) {
        if ((i + group) % BINS != bin) continue;
        sum += i + 3;
        last = i;
    }
    return 1000 * sum + last;
}

int main(void) {
    cl_int error;
    cl_device_id device = pick_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
    check(error);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &error);
    check(error);
    cl_long results[GROUPS * BINS];
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof results, NULL, &error);
    check(error);

    clpad_kernel *kernel;
    size_t global_size = GROUPS * GROUP_SIZE, local_size = GROUP_SIZE;
    check(clpad_create(context, device, source, "bin", NULL, &kernel));
    check(clpad_set_arg(kernel, 0, sizeof out, &out));
    check(clpad_set_count(kernel, "keys", POINTS));
    check(clpad_set_count(kernel, "points", POINTS));
    check(clpad_set_count(kernel, "bins", BINS));
    check(clpad_enqueue(queue, kernel, 1, NULL, &global_size, &local_size, 0, NULL, NULL));
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof results, results, 0, NULL, NULL));

    clpad_plan *plan;
    check(clpad_get_plan(kernel, local_size, &plan));
    fputs(plan->table, stdout);
    clpad_free_plan(plan);

    int wrong = 0;
    for (int i = 0; i < GROUPS * BINS; i++) wrong += results[i] != expected(i / BINS, i % BINS);
    clpad_release(kernel);
    clReleaseMemObject(out);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    printf("%s\n", wrong ? "WRONG" : "ok");
    return wrong != 0;
}
