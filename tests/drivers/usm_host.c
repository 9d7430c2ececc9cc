/* usm_host KIND COUNT [old]: 64 work-items each add to one int of an allocation of COUNT ints, after they have done so
 * in a buffer. With "old", the extension's functions are looked up in the way of OpenCL 1.1.
 *
 *   device, shared, host   memory of that kind, as an argument
 *   indirect               shared memory, whose address is in a buffer
 *   unwritten              device memory that is not filled first
 *   freed                  device memory that is freed before the launch
 *   unordered              device memory that is filled on another queue, with no wait */
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_ext.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 64, UNSUPPORTED = 77 };

static const char *source = "__kernel void add(__global int *out) { out[get_global_id(0)] += 2; }\n"
                            "typedef struct { __global int *to; } link;\n"
                            "__kernel void follow(__global link *l) { l->to[get_global_id(0)] += 2; }\n";
static const char *kind;
static cl_platform_id platform;
static bool is_old;

static bool is(const char *name) { return !strcmp(kind, name); }

static void *look_up(const char *name) {
    void *found =
        is_old ? clGetExtensionFunctionAddress(name) : clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!found) exit(UNSUPPORTED);
    return found;
}

#define USM(name) ((cl##name##INTEL_fn)look_up("cl" #name "INTEL"))

static int *allocate(cl_context context, cl_device_id device, size_t bytes) {
    if (is("host")) return USM(HostMemAlloc)(context, NULL, bytes, 0, NULL);
    if (is("shared") || is("indirect")) return USM(SharedMemAlloc)(context, device, NULL, bytes, 0, NULL);
    return USM(DeviceMemAlloc)(context, device, NULL, bytes, 0, NULL);
}

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    kind = argv[1], is_old = argc > 3;
    size_t bytes = strtoul(argv[2], NULL, 10) * sizeof(int), items = ITEMS;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL),
                     other = is("unordered") ? clCreateCommandQueueWithProperties(context, device, NULL, NULL) : queue;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 1, &device, "-cl-std=CL3.0", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "add", NULL);

    int values[ITEMS] = {0}, *memory = allocate(context, device, bytes), first = 0;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);

    if (!is("unwritten")) USM(EnqueueMemFill)(other, memory, &(int){5}, sizeof(int), bytes, 0, NULL, NULL);
    if (is("indirect")) {
        kernel = clCreateKernel(program, "follow", NULL);
        cl_mem link = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof memory, &memory, NULL);
        clSetKernelArg(kernel, 0, sizeof(cl_mem), &link);
        clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL, sizeof(cl_bool),
                            &(cl_bool){CL_TRUE});
    } else {
        USM(SetKernelArgMemPointer)(kernel, 0, memory);
    }
    if (is("freed")) clFinish(queue), USM(MemBlockingFree)(context, memory);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
    if (!is("freed")) USM(EnqueueMemcpy)(queue, CL_TRUE, &first, memory, sizeof first, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL);
    clFinish(other);
    printf("buffer %d, memory %d\n", values[0], first);
    if (!is("freed")) USM(MemFree)(context, memory);
    return 0;
}
