/* The two calls of OpenCL 2.0 that the library makes. They are weak, as an older loader lacks them. */
#define CL_TARGET_OPENCL_VERSION 200
#include "library/kernel.h"

#pragma weak clSetKernelArgSVMPointer
#pragma weak clEnqueueSVMMemcpy

cl_int clpad_pass_svm(cl_kernel kernel, cl_uint index, const void *pointer) {
    return clSetKernelArgSVMPointer ? clSetKernelArgSVMPointer(kernel, index, pointer) : CL_INVALID_OPERATION;
}

cl_int clpad_read_svm(cl_command_queue queue, void *to, const void *from, size_t size, cl_uint wait_count,
                      const cl_event *waits) {
    return clEnqueueSVMMemcpy ? clEnqueueSVMMemcpy(queue, CL_TRUE, to, from, size, wait_count, waits, NULL)
                              : CL_INVALID_OPERATION;
}
