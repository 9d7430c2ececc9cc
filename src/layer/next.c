/* The plain OpenCL functions, as hidden symbols. */
#include "layer/next.h"

cl_icd_dispatch clpad_next, clpad_hooks;
_Thread_local clpad_caller_state clpad_caller;

#define CALL(name, ...)                                                                                                \
    ({                                                                                                                 \
        bool was_guest = clpad_caller.is_guest;                                                                        \
        clpad_caller.is_guest = false;                                                                                 \
        __auto_type answer = (was_guest && clpad_hooks.name ? &clpad_hooks : &clpad_next)->name(__VA_ARGS__);          \
        clpad_caller.is_guest = was_guest;                                                                             \
        answer;                                                                                                        \
    })
#define FORWARD(result, name, parameters, ...)                                                                         \
    result name parameters { return CALL(name, __VA_ARGS__); }
#define FORWARD_QUERY(name, object_type, name_type)                                                                    \
    FORWARD(cl_int, name, (object_type object, name_type what, size_t size, void *value, size_t *needed), object,      \
            what, size, value, needed)
#define FORWARD_COUNT(name, object_type) FORWARD(cl_int, name, (object_type object), object)

FORWARD_QUERY(clGetCommandQueueInfo, cl_command_queue, cl_command_queue_info)
FORWARD_QUERY(clGetEventInfo, cl_event, cl_event_info)
FORWARD_QUERY(clGetEventProfilingInfo, cl_event, cl_profiling_info)
FORWARD_QUERY(clGetKernelInfo, cl_kernel, cl_kernel_info)
FORWARD_QUERY(clGetMemObjectInfo, cl_mem, cl_mem_info)
FORWARD_QUERY(clGetPlatformInfo, cl_platform_id, cl_platform_info)
FORWARD_COUNT(clReleaseCommandQueue, cl_command_queue)
FORWARD_COUNT(clReleaseContext, cl_context)
FORWARD_COUNT(clReleaseEvent, cl_event)
FORWARD_COUNT(clReleaseKernel, cl_kernel)
FORWARD_COUNT(clReleaseMemObject, cl_mem)
FORWARD_COUNT(clReleaseProgram, cl_program)
FORWARD_COUNT(clRetainCommandQueue, cl_command_queue)
FORWARD_COUNT(clRetainContext, cl_context)
FORWARD_COUNT(clRetainEvent, cl_event)
FORWARD_COUNT(clRetainMemObject, cl_mem)
FORWARD_QUERY(clGetProgramInfo, cl_program, cl_program_info)
FORWARD(void *, clGetExtensionFunctionAddressForPlatform, (cl_platform_id platform, const char *name), platform, name)
FORWARD(cl_int, clFlush, (cl_command_queue queue), queue)
FORWARD(cl_int, clSetEventCallback,
        (cl_event event, cl_int status, void (*notify)(cl_event, cl_int, void *), void *user), event, status, notify,
        user)
FORWARD(cl_int, clFinish, (cl_command_queue queue), queue)
FORWARD(cl_int, clWaitForEvents, (cl_uint count, const cl_event *events), count, events)

FORWARD(cl_context, clCreateContext,
        (const cl_context_properties *properties, cl_uint count, const cl_device_id *devices,
         void (*notify)(const char *, const void *, size_t, void *), void *user, cl_int *error),
        properties, count, devices, notify, user, error)
FORWARD(cl_command_queue, clCreateCommandQueue,
        (cl_context context, cl_device_id device, cl_command_queue_properties properties, cl_int *error), context,
        device, properties, error)
FORWARD(cl_mem, clCreateBuffer, (cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error),
        context, flags, size, host, error)
FORWARD(cl_program, clCreateProgramWithBinary,
        (cl_context context, cl_uint count, const cl_device_id *devices, const size_t *sizes,
         const unsigned char **binaries, cl_int *statuses, cl_int *error),
        context, count, devices, sizes, binaries, statuses, error)
FORWARD(cl_int, clBuildProgram,
        (cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
         void (*notify)(cl_program, void *), void *user),
        program, count, devices, options, notify, user)
FORWARD(cl_int, clGetProgramBuildInfo,
        (cl_program program, cl_device_id device, cl_program_build_info what, size_t size, void *value, size_t *needed),
        program, device, what, size, value, needed)
FORWARD(cl_kernel, clCreateKernel, (cl_program program, const char *name, cl_int *error), program, name, error)
FORWARD(cl_int, clCreateKernelsInProgram, (cl_program program, cl_uint room, cl_kernel *kernels, cl_uint *count),
        program, room, kernels, count)
FORWARD(cl_int, clGetKernelArgInfo,
        (cl_kernel kernel, cl_uint index, cl_kernel_arg_info what, size_t size, void *value, size_t *needed), kernel,
        index, what, size, value, needed)
FORWARD(cl_int, clGetKernelWorkGroupInfo,
        (cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what, size_t size, void *value,
         size_t *needed),
        kernel, device, what, size, value, needed)
FORWARD(cl_mem, clCreateSubBuffer,
        (cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type, const void *info, cl_int *error), buffer, flags,
        type, info, error)
FORWARD(cl_int, clEnqueueCopyBuffer,
        (cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size,
         cl_uint wait_count, const cl_event *waits, cl_event *event),
        queue, from, to, from_offset, to_offset, size, wait_count, waits, event)
FORWARD(cl_int, clEnqueueMarkerWithWaitList,
        (cl_command_queue queue, cl_uint wait_count, const cl_event *waits, cl_event *event), queue, wait_count, waits,
        event)
FORWARD(cl_int, clEnqueueReadBuffer,
        (cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, void *host,
         cl_uint wait_count, const cl_event *waits, cl_event *event),
        queue, buffer, blocking, offset, size, host, wait_count, waits, event)
FORWARD_QUERY(clGetImageInfo, cl_mem, cl_image_info)
FORWARD(cl_int, clSetKernelArg, (cl_kernel kernel, cl_uint index, size_t size, const void *value), kernel, index, size,
        value)
FORWARD(cl_int, clSetKernelArgSVMPointer, (cl_kernel kernel, cl_uint index, const void *pointer), kernel, index,
        pointer)
FORWARD(cl_int, clEnqueueSVMMemcpy,
        (cl_command_queue queue, cl_bool blocking, void *to, const void *from, size_t size, cl_uint wait_count,
         const cl_event *waits, cl_event *event),
        queue, blocking, to, from, size, wait_count, waits, event)

/* A guest is told the device's own local memory, whatever --local-mem-size says. */
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void *value, size_t *needed) {
    return clpad_next.clGetDeviceInfo(device, what, size, value, needed);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings, const size_t *lengths,
                                     cl_int *error) {
    clpad_caller.is_making_program = clpad_caller.is_guest;
    cl_program program = CALL(clCreateProgramWithSource, context, count, strings, lengths, error);
    clpad_caller.is_making_program = false;
    return program;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                              const size_t *global, const size_t *local, cl_uint wait_count, const cl_event *waits,
                              cl_event *event) {
    clpad_caller.has_launched |= clpad_caller.is_guest;
    return CALL(clEnqueueNDRangeKernel, queue, kernel, dimensions, offset, global, local, wait_count, waits, event);
}
