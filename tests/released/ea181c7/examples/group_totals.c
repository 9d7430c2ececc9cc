/* A plain OpenCL program that knows nothing of clpad. It runs the kernel in the file that it is given, faulty.cl or
 * repaired.cl, and checks the totals. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { GROUPS = 16, GROUP_SIZE = 64, COUNT = GROUPS * GROUP_SIZE };

static void check(cl_int error, const char *action) {
    if (error == CL_SUCCESS) return;
    fprintf(stderr, "%s failed with error %d\n", action, error);
    exit(2);
}

static const char *read_source(const char *path) {
    static char source[1 << 16];
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(2);
    }
    size_t length = fread(source, 1, sizeof source - 1, file);
    if (!feof(file)) {
        fprintf(stderr, "%s: cannot read past byte %zu\n", path, length);
        exit(2);
    }
    fclose(file);
    return source;
}

/* A GPU if there is one, else any device. */
static cl_device_id pick_device(void) {
    cl_platform_id platforms[16];
    cl_uint count = 0;
    cl_device_id device = NULL;
    check(clGetPlatformIDs(16, platforms, &count), "finding an OpenCL platform");
    for (cl_uint i = 0; i < count && i < 16; i++)
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, NULL) == CL_SUCCESS) return device;
    for (cl_uint i = 0; i < count && i < 16; i++)
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS) return device;
    check(CL_DEVICE_NOT_FOUND, "finding an OpenCL device");
    return NULL;
}

static void add_up(cl_device_id device, const char *source, cl_uint values[COUNT], cl_ulong totals[GROUPS]) {
    cl_int error;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
    check(error, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &error);
    check(error, "clCreateCommandQueue");
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
    check(error, "clCreateProgramWithSource");
    check(clBuildProgram(program, 1, &device, "", NULL, NULL), "clBuildProgram");
    cl_kernel kernel = clCreateKernel(program, "group_totals", &error);
    check(error, "clCreateKernel");
    cl_mem in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, COUNT * sizeof *values, values, &error);
    check(error, "clCreateBuffer");
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, GROUPS * sizeof *totals, NULL, &error);
    check(error, "clCreateBuffer");

    size_t global = COUNT, local = GROUP_SIZE;
    check(clSetKernelArg(kernel, 0, sizeof in, &in), "clSetKernelArg");
    check(clSetKernelArg(kernel, 1, sizeof out, &out), "clSetKernelArg");
    check(clSetKernelArg(kernel, 2, GROUP_SIZE * sizeof(cl_ulong), NULL), "clSetKernelArg");
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL), "clEnqueueNDRangeKernel");
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, GROUPS * sizeof *totals, totals, 0, NULL, NULL),
          "clEnqueueReadBuffer");

    clReleaseMemObject(out);
    clReleaseMemObject(in);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: group_totals KERNEL.cl\n", stderr);
        return 2;
    }
    cl_uint values[COUNT];
    cl_ulong totals[GROUPS];
    for (cl_uint i = 0; i < COUNT; i++) values[i] = CL_UINT_MAX - i; /* so that a total needs more than 32 bits */

    cl_device_id device = pick_device();
    char name[256] = "";
    check(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL), "clGetDeviceInfo");
    add_up(device, read_source(argv[1]), values, totals);

    int right = 0;
    for (int group = 0; group < GROUPS; group++) {
        cl_ulong total = 0;
        for (int i = 0; i < GROUP_SIZE; i++) total += values[group * GROUP_SIZE + i];
        right += total == totals[group];
    }
    printf("%d of %d totals are right on %s\n", right, GROUPS, name);
    return right == GROUPS ? 0 : 2;
}
