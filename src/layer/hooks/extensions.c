/* Extension functions come straight from the driver, past every layer. Those that launch a kernel or set its
 * arguments are wrapped, so that such a launch is counted as unchecked and not missed, or run with stale arguments. */
#include "layer/hooks/groups.h"

#include "layer/hooks/usm.h"
#include "layer/state/kernel.h"
#include "layer/state/memory.h"
#include "layer/tell.h"
#include "protocol/session.h"

#include <string.h>

static cl_int on_set_arm_pointer(cl_kernel kernel, cl_uint index, const void *pointer) {
    cl_int (*set)(cl_kernel, cl_uint, const void *) = clpad_function_of_kernel(kernel, "clSetKernelArgSVMPointerARM");
    cl_int error = set ? set(kernel, index, pointer) : CL_INVALID_KERNEL;
    if (!error) clpad_kernel_set_argument(kernel, index, (clpad_argument_record){.form = CLPAD_FOREIGN}, CL_SUCCESS);
    return error;
}

static cl_int on_set_device_pointer(cl_kernel kernel, cl_uint index, cl_ulong address) {
    cl_int (*set)(cl_kernel, cl_uint, cl_ulong) = clpad_function_of_kernel(kernel, "clSetKernelArgDevicePointerEXT");
    cl_int error = set ? set(kernel, index, address) : CL_INVALID_KERNEL;
    if (!error) clpad_kernel_set_argument(kernel, index, (clpad_argument_record){.form = CLPAD_FOREIGN}, CL_SUCCESS);
    return error;
}

/* Spelt with plain types, as the extension is provisional and its names differ between headers. */
static cl_int on_record_launch(void *commands, cl_command_queue queue, const void *properties, cl_kernel handle,
                               cl_uint dimensions, const size_t *offset, const size_t *global, const size_t *local,
                               cl_uint wait_count, const cl_uint *waits, cl_uint *point, void *mutable_handle) {
    __typeof__(on_record_launch) *record = clpad_function_of_kernel(handle, "clCommandNDRangeKernelKHR");
    cl_int error = record ? record(commands, queue, properties, handle, dimensions, offset, global, local, wait_count,
                                   waits, point, mutable_handle)
                          : CL_INVALID_KERNEL;
    if (error) return error;
    clpad_kernel_record *kernel = clpad_find(CLPAD_KERNEL, handle);
    if (kernel && !kernel->wanted)
        clpad_count_launch(CLPAD_RECORD_SKIPPED, kernel->name);
    else
        clpad_count_unchecked(kernel ? kernel->name : NULL, (clpad_location){0}, "it was recorded in a command buffer",
                              "launch it with clEnqueueNDRangeKernel");
    clpad_drop(kernel);
    return CL_SUCCESS;
}

static void *find_wrapper(const clpad_wrapper *list, const char *name) {
    while (list->name && strcmp(list->name, name) != 0) list++;
    return list->wrapper;
}

static void *wrap(const char *name, void *function) {
    static const clpad_wrapper wrappers[] = {{"clSetKernelArgSVMPointerARM", on_set_arm_pointer},
                                             {"clSetKernelArgDevicePointerEXT", on_set_device_pointer},
                                             {"clCommandNDRangeKernelKHR", on_record_launch},
                                             {0}};
    if (!function || !name) return function;
    void *wrapper = find_wrapper(wrappers, name);
    if (wrapper || (wrapper = find_wrapper(clpad_usm_wrappers, name))) return wrapper;
    FOR_OBSERVERS(observer, bypassed) observer->bypassed(name);
    return function;
}

static void *on_get_address(cl_platform_id platform, const char *name) {
    if (name && !strcmp(name, CLPAD_LAYER_GREETING)) return on_get_address;
    if (name && !strcmp(name, "clSetUsedSizeCLPAD")) return clpad_memory_set_used_size;
    return wrap(name, clpad_next.clGetExtensionFunctionAddressForPlatform(platform, name));
}

static void *on_get_any_address(const char *name) { return wrap(name, clpad_next.clGetExtensionFunctionAddress(name)); }

void clpad_hook_extensions(void) {
    HOOK(clGetExtensionFunctionAddress, on_get_any_address);
    HOOK(clGetExtensionFunctionAddressForPlatform, on_get_address);
}
