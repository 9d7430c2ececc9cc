/* Launches the kernel `k` of a source, which is the files among its arguments joined, or else the one below. In the
 * 58th of 100 launches, `by` is 1. The tests find lines by their comments. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char source[1 << 16] = "// A kernel in a string.\n"
                              "__kernel void k(__global int *out, int by, float2 pair) {\n"
                              "    int at = get_global_id(0) + by;\n"
                              "    out[at] = pair.x; // kernel\n"
                              "}\n";

__attribute__((noinline)) static cl_int advance(cl_command_queue queue, cl_kernel kernel, cl_int by) {
    size_t global = 64, local = 16;
    cl_int error = clSetKernelArg(kernel, 1, sizeof by, &by);
    return error | clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL); /* enqueue */
}

static cl_device_id first_device(void) {
    cl_platform_id platforms[8];
    cl_uint count = 0;
    cl_device_id device = NULL;
    clGetPlatformIDs(8, platforms, &count);
    for (cl_uint i = 0; i < count && i < 8 && !device; i++) {
        char name[256] = "";
        const char *wanted = getenv("CASE_PLATFORM");
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (!wanted || strstr(name, wanted)) clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    }
    return device;
}

int main(int argc, char **argv) {
    for (size_t i = 1, length = 0; i < (size_t)argc; i++) {
        FILE *file = fopen(argv[i], "r");
        if (!file) return 2;
        length += fread(source + length, 1, sizeof source - 1 - length, file);
        source[length] = '\0';
        fclose(file);
    }
    cl_device_id device = first_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, (const char *[]){source}, NULL, NULL);
    cl_int error = clBuildProgram(program, 0, NULL, "", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    static cl_int zeros[64];
    cl_mem out = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof zeros, zeros, NULL); /* creation */
    error |= clSetKernelArg(kernel, 0, sizeof(cl_mem), &out);
    error |= clSetKernelArg(kernel, 2, sizeof(cl_float2), (float[]){0.1f, -2});
    for (int step = 1; step <= 100; step += 2) {
        error |= advance(queue, kernel, 0);
        error |= advance(queue, kernel, step + 1 == 58); /* loop */
    }
    error |= clFinish(queue);
    clReleaseMemObject(out);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return error ? 3 : 0;
}
