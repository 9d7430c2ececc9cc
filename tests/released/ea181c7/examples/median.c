/* Runs median.cl, which the build passes through `clpad compile`. The host sets the kernel's own arguments and nothing
 * else: the sizes of the arrays follow from them. */
#define CL_TARGET_OPENCL_VERSION 120
#include <clpad/clpad.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static const char *read_kernel_file(void) {
    static char text[1 << 16];
    FILE *file = fopen(KERNEL_FILE, "r");
    if (file && fread(text, 1, sizeof text - 1, file) && !fclose(file)) return text;
    perror(KERNEL_FILE);
    exit(1);
}

/* A median has at most `radius` of its window above it, and as many below. */
static int count_wrong(int radius) {
    int wrong = 0;
    for (int i = 0; i < LENGTH; i++) {
        int below = 0, above = 0;
        for (int j = i - radius; j <= i + radius; j++) {
            int value = input[j < 0 ? 0 : j < LENGTH ? j : LENGTH - 1];
            below += value < output[i];
            above += value > output[i];
        }
        wrong += below > radius || above > radius;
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
    check(clpad_create(context, device, read_kernel_file(), "median", NULL, &kernel));
    check(clpad_set_arg(kernel, 0, sizeof in, &in));
    check(clpad_set_arg(kernel, 1, sizeof out, &out));

    int wrong = 0;
    size_t global_size = LENGTH, local_size = 64;
    for (cl_int radius = 2; radius <= 50; radius *= 25) {
        check(clpad_set_arg(kernel, 2, sizeof radius, &radius));
        check(clpad_enqueue(queue, kernel, 1, NULL, &global_size, &local_size, 0, NULL, NULL));
        check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof output, output, 0, NULL, NULL));
        wrong += count_wrong(radius);
    }

    clpad_plan *plan;
    check(clpad_get_plan(kernel, local_size, &plan));
    fputs(plan->table, stdout);
    clpad_free_plan(plan);

    clpad_release(kernel);
    clReleaseMemObject(in);
    clReleaseMemObject(out);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    printf("%s\n", wrong ? "WRONG" : "ok");
    return wrong != 0;
}
