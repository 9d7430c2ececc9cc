#include "layer/hooks/lookup.h"

void *clpad_function_of_context(cl_context context, const char *name) {
    cl_device_id devices[256];
    cl_platform_id platform;
    if (clpad_next.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL) ||
        clpad_next.clGetDeviceInfo(devices[0], CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL))
        return NULL;
    return clpad_next.clGetExtensionFunctionAddressForPlatform(platform, name);
}

void *clpad_function_of_kernel(cl_kernel kernel, const char *name) {
    cl_context context;
    if (clpad_next.clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof context, &context, NULL)) return NULL;
    return clpad_function_of_context(context, name);
}

void *clpad_function_of_queue(cl_command_queue queue, const char *name) {
    cl_context context;
    if (clpad_next.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL)) return NULL;
    return clpad_function_of_context(context, name);
}
