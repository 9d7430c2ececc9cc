/* A layer that sits below clpad's and plays a difficult driver. SABOTAGE says how:
 *   N        the Nth call that makes, builds, sets or enqueues something fails
 *   args=N   launches of kernels with more than N arguments are refused
 *   bytes=N  the device has room for N bytes of buffers; each that is made is printed
 *   builds   the options of each build are printed
 *   mute     programs that mention REFUSED fail to build, with no lines in the log
 * At exit it prints how many calls it counted, and how many references were never released. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORT __attribute__((visibility("default")))

static cl_icd_dispatch next, table;
static const char *plan = "";
static atomic_long calls, references, bytes;

static bool strikes(void) { return ++calls == strtol(plan, NULL, 10); }

#define MAKE(type, name, parameters, ...)                                                                              \
    static type on_##name parameters {                                                                                 \
        if (error) *error = CL_OUT_OF_HOST_MEMORY;                                                                     \
        type made = strikes() ? NULL : next.name(__VA_ARGS__, error);                                                  \
        references += made != NULL;                                                                                    \
        return made;                                                                                                   \
    }
#define COUNT(type, name, change)                                                                                      \
    static cl_int on_##name(type object) {                                                                             \
        references += (change);                                                                                        \
        return next.name(object);                                                                                      \
    }

MAKE(cl_command_queue, clCreateCommandQueue,
     (cl_context c, cl_device_id d, cl_command_queue_properties p, cl_int *error), c, d, p)
MAKE(cl_kernel, clCreateKernel, (cl_program p, const char *name, cl_int *error), p, name)
MAKE(cl_program, clCreateProgramWithSource, (cl_context c, cl_uint n, const char **s, const size_t *l, cl_int *error),
     c, n, s, l)
MAKE(cl_program, clCreateProgramWithBinary,
     (cl_context c, cl_uint n, const cl_device_id *d, const size_t *l, const unsigned char **b, cl_int *s,
      cl_int *error),
     c, n, d, l, b, s)
COUNT(cl_command_queue, clReleaseCommandQueue, -1)
COUNT(cl_kernel, clReleaseKernel, -1)
COUNT(cl_program, clReleaseProgram, -1)
COUNT(cl_event, clReleaseEvent, -1)
COUNT(cl_event, clRetainEvent, 1)

static cl_mem on_clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error) {
    bool is_limited = !strncmp(plan, "bytes=", 6),
         is_full = is_limited && bytes + (long)size > strtol(plan + 6, NULL, 10);
    if (error) *error = is_full ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_OUT_OF_HOST_MEMORY;
    cl_mem made = is_full || strikes() ? NULL : next.clCreateBuffer(context, flags, size, host, error);
    references += made != NULL;
    bytes += made ? (long)size : 0;
    if (made && is_limited) fprintf(stderr, "saboteur: a buffer of %zu bytes\n", size);
    return made;
}

static cl_mem (*create_buffer_nv)(cl_context, cl_mem_flags, cl_bitfield, size_t, void *, cl_int *);

static cl_mem on_clCreateBufferNV(cl_context context, cl_mem_flags flags, cl_bitfield where, size_t size, void *host,
                                  cl_int *error) {
    if (error) *error = CL_OUT_OF_HOST_MEMORY;
    cl_mem made = strikes() ? NULL : create_buffer_nv(context, flags, where, size, host, error);
    references += made != NULL;
    bytes += made ? (long)size : 0;
    return made;
}

static void *on_clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name) {
    void *found = next.clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!found || strcmp(name, "clCreateBufferNV") != 0) return found;
    create_buffer_nv = found;
    return on_clCreateBufferNV;
}

static cl_int on_clReleaseMemObject(cl_mem buffer) {
    size_t size = 0;
    next.clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    references--;
    bytes -= (long)size;
    return next.clReleaseMemObject(buffer);
}

static cl_int on_clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                                void (*notify)(cl_program, void *), void *user) {
    char source[4096] = "";
    if (!strcmp(plan, "builds")) fprintf(stderr, "saboteur: a build with %s\n", options ? options : "");
    if (!strcmp(plan, "mute")) next.clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof source, source, NULL);
    if (strstr(source, "REFUSED")) return CL_BUILD_PROGRAM_FAILURE;
    return strikes() ? CL_OUT_OF_HOST_MEMORY : next.clBuildProgram(program, count, devices, options, notify, user);
}

static cl_int on_clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    return strikes() ? CL_OUT_OF_HOST_MEMORY : next.clSetKernelArg(kernel, index, size, value);
}

static cl_int on_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                        const size_t *offset, const size_t *global, const size_t *local,
                                        cl_uint wait_count, const cl_event *waits, cl_event *event) {
    cl_uint arguments = 0;
    next.clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof arguments, &arguments, NULL);
    if (!strncmp(plan, "args=", 5) && arguments > strtoul(plan + 5, NULL, 10)) return CL_OUT_OF_RESOURCES;
    if (strikes()) return CL_OUT_OF_HOST_MEMORY;
    cl_int error =
        next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, wait_count, waits, event);
    references += !error && event;
    return error;
}

static cl_int on_clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                                     size_t size, void *host, cl_uint wait_count, const cl_event *waits,
                                     cl_event *event) {
    if (strikes()) return CL_OUT_OF_HOST_MEMORY;
    cl_int error = next.clEnqueueReadBuffer(queue, buffer, blocking, offset, size, host, wait_count, waits, event);
    references += !error && event;
    return error;
}

static cl_int on_clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size,
                                     size_t offset, size_t size, cl_uint wait_count, const cl_event *waits,
                                     cl_event *event) {
    if (strikes()) return CL_OUT_OF_HOST_MEMORY;
    cl_int error =
        next.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, wait_count, waits, event);
    references += !error && event;
    return error;
}

__attribute__((destructor)) static void print_totals(void) {
    if (calls) fprintf(stderr, "saboteur: %ld calls, %ld leaked\n", (long)calls, (long)references);
}

EXPORT cl_int clGetLayerInfo(cl_layer_info what, size_t size, void *value, size_t *needed) {
    if (what != CL_LAYER_API_VERSION || (value && size < sizeof(cl_layer_api_version))) return CL_INVALID_VALUE;
    if (value) *(cl_layer_api_version *)value = CL_LAYER_API_VERSION_100;
    if (needed) *needed = sizeof(cl_layer_api_version);
    return CL_SUCCESS;
}

EXPORT cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *own_entries,
                          const cl_icd_dispatch **own) {
    *own_entries = sizeof table / sizeof(void *);
    if (entries < *own_entries) return CL_INVALID_VALUE;
    const char *wanted = getenv("SABOTAGE");
    if (wanted) plan = wanted;
    next = *target;
#define HOOK(name) table.name = on_##name
    HOOK(clCreateCommandQueue), HOOK(clCreateBuffer), HOOK(clCreateKernel), HOOK(clCreateProgramWithSource);
    HOOK(clReleaseCommandQueue), HOOK(clReleaseMemObject), HOOK(clReleaseKernel), HOOK(clReleaseProgram);
    HOOK(clReleaseEvent), HOOK(clRetainEvent), HOOK(clBuildProgram), HOOK(clSetKernelArg);
    HOOK(clEnqueueNDRangeKernel), HOOK(clEnqueueReadBuffer), HOOK(clCreateProgramWithBinary), HOOK(clEnqueueFillBuffer);
    HOOK(clGetExtensionFunctionAddressForPlatform);
    *own = &table;
    return CL_SUCCESS;
}
