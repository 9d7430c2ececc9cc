/* Kernels and their arguments. */
#include "layer/hooks/groups.h"

#include "layer/state/kernel.h"

/* An ordinary kernel that gets no record runs unchecked. That of a stand-in would run empty, so it is given up. */
static cl_kernel keep_if(bool is_fit, cl_kernel handle, cl_int *error) {
    if (is_fit) return handle;
    clpad_next.clReleaseKernel(handle);
    if (error) *error = CL_OUT_OF_HOST_MEMORY;
    return NULL;
}

static cl_kernel track(cl_kernel handle, cl_program actual, cl_program face, cl_int *error) {
    return keep_if(clpad_kernel_track(handle, actual, face) || !face, handle, error);
}

static cl_kernel on_create(cl_program program, const char *name, cl_int *error) {
    cl_program actual, face = clpad_program_is_face(program, &actual) ? program : NULL;
    cl_kernel handle = clpad_next.clCreateKernel(actual, name, error);
    if (!handle) clpad_program_judge_late(actual);
    return handle ? track(handle, actual, face, error) : NULL;
}

static cl_int on_create_all(cl_program program, cl_uint room, cl_kernel *handles, cl_uint *result) {
    cl_program actual, face = clpad_program_is_face(program, &actual) ? program : NULL;
    cl_uint count = 0;
    cl_int error = clpad_next.clCreateKernelsInProgram(actual, room, handles, result ? result : &count);
    if (error) return clpad_program_judge_late(actual), error;
    if (result) count = *result;
    for (cl_uint i = 0; handles && i < count && i < room; i++) handles[i] = track(handles[i], actual, face, &error);
    return error;
}

static cl_kernel on_clone(cl_kernel handle, cl_int *error) {
    cl_kernel copy = clpad_next.clCloneKernel(handle, error);
    clpad_kernel_record *original = copy ? clpad_find(CLPAD_KERNEL, handle) : NULL;
    if (original) copy = keep_if(clpad_kernel_track_clone(copy, original) || !original->face, copy, error);
    clpad_drop(original);
    return copy;
}

COUNTING_HOOKS(Kernel, cl_kernel, CLPAD_KERNEL, clpad_find(CLPAD_KERNEL, handle))

static cl_int on_get_info(cl_kernel handle, cl_kernel_info what, size_t size, void *value, size_t *needed) {
    clpad_kernel_record *kernel = what == CL_KERNEL_PROGRAM ? clpad_find(CLPAD_KERNEL, handle) : NULL;
    cl_program face = kernel && kernel->face ? kernel->face->handle : NULL;
    clpad_drop(kernel);
    return face ? clpad_answer(&face, sizeof face, size, value, needed)
                : clpad_next.clGetKernelInfo(handle, what, size, value, needed);
}

static cl_int on_set_argument(cl_kernel handle, cl_uint index, size_t size, const void *bytes) {
    clpad_argument_record value = {.form = bytes ? CLPAD_BYTES : CLPAD_NO_BYTES, .size = size, .bytes = (void *)bytes};
    return clpad_kernel_set_argument(handle, index, value, clpad_next.clSetKernelArg(handle, index, size, bytes));
}

static cl_int on_set_svm_argument(cl_kernel handle, cl_uint index, const void *pointer) {
    clpad_argument_record value = {.form = CLPAD_SVM, .size = sizeof pointer, .bytes = (void *)&pointer};
    return clpad_kernel_set_argument(handle, index, value, clpad_next.clSetKernelArgSVMPointer(handle, index, pointer));
}

static cl_int on_set_exec_info(cl_kernel handle, cl_kernel_exec_info name, size_t size, const void *value) {
    cl_int error = clpad_next.clSetKernelExecInfo(handle, name, size, value);
    if (!error) clpad_kernel_set_exec_info(handle, name, size, value);
    return error;
}

void clpad_hook_kernels(void) {
    HOOK(clCreateKernel, on_create);
    HOOK(clCreateKernelsInProgram, on_create_all);
    HOOK(clCloneKernel, on_clone);
    HOOK(clRetainKernel, on_retain);
    HOOK(clReleaseKernel, on_release);
    HOOK(clGetKernelInfo, on_get_info);
    HOOK(clSetKernelArg, on_set_argument);
    HOOK(clSetKernelArgSVMPointer, on_set_svm_argument);
    HOOK(clSetKernelExecInfo, on_set_exec_info);
}
