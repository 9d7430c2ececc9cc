/* A moving sum whose tile is as long as the work-group plus a border. Group size and radius change from launch to
 * launch, and nothing is compiled again. */
#define CL_TARGET_OPENCL_VERSION 120
#include <clpad/clpad.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char source[] = "int sum(CLPAD_SPACE(tile) const int *window, int length) {\n"
                             "    int total = 0;\n"
                             "    for (int i = 0; i < length; i++) total += window[i];\n"
                             "    return total;\n"
                             "}\n"
                             "\n"
                             "__kernel void smooth(__global const int *in, __global int *out, int radius,\n"
                             "                     CLPAD_SHARED(int, tile)) {\n"
                             "    CLPAD_BEGIN(smooth);\n"
                             "    int first = (int)(get_group_id(0) * get_local_size(0)) - radius;\n"
                             "    for (int i = get_local_id(0); i < CLPAD_COUNT(tile); i += get_local_size(0))\n"
                             "        tile[i] = first + i >= 0 && first + i < get_global_size(0) ? in[first + i] : 0;\n"
                             "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                             "    out[get_global_id(0)] = sum(tile + get_local_id(0), 2 * radius + 1);\n"
                             "    CLPAD_END;\n"
                             "}\n";

enum { LENGTH = 4096 };
static cl_int input[LENGTH], output[LENGTH];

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

static int count_wrong(int radius) {
    int wrong = 0;
    for (int i = 0; i < LENGTH; i++) {
        int total = 0;
        for (int j = i - radius; j <= i + radius; j++) total += j >= 0 && j < LENGTH ? input[j] : 0;
        wrong += output[i] != total;
    }
    return wrong;
}

int main(void) {
    cl_int error;
    cl_device_id device = pick_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
    check(error);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &error);
    check(error);
    for (int i = 0; i < LENGTH; i++) input[i] = i * 37 % 101;
    cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof input, input, &error);
    check(error);
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof output, NULL, &error);
    check(error);

    clpad_kernel *kernel;
    check(clpad_create(context, device, source, "smooth", NULL, &kernel));
    check(clpad_set_arg(kernel, 0, sizeof in, &in));
    check(clpad_set_arg(kernel, 1, sizeof out, &out));

    int wrong = 0;
    for (size_t global_size = LENGTH, local_size = 32; local_size <= 128; local_size *= 4) {
        for (cl_int radius = 1; radius <= 100; radius *= 10) {
            check(clpad_set_arg(kernel, 2, sizeof radius, &radius));
            check(clpad_set_count(kernel, "tile", local_size + 2 * (size_t)radius));
            check(clpad_enqueue(queue, kernel, 1, NULL, &global_size, &local_size, 0, NULL, NULL));
            check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof output, output, 0, NULL, NULL));
            wrong += count_wrong(radius);
        }
    }

    size_t longest;
    check(clpad_max_count(kernel, "tile", 128, CLPAD_LOCAL, &longest));
    printf("a tile of up to %zu ints stays in local memory\n", longest);

    clpad_release(kernel);
    clReleaseMemObject(in);
    clReleaseMemObject(out);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    printf("%s\n", wrong ? "WRONG" : "ok");
    return wrong != 0;
}
