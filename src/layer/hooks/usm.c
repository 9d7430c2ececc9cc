/* Unified shared memory, of cl_intel_unified_shared_memory. The rest of the layer knows it as SVM: as fine-grained if
 * the host can touch it. */
#include "layer/hooks/usm.h"

#include "layer/hooks/commands.h"
#include "layer/settings.h"
#include "layer/state/kernel.h"
#include "layer/state/svm.h"

#include <CL/cl_ext.h>

#define FOR_HOST_TOO (CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER)

/* Defines on_NAME for clNAMEINTEL. The size, the alignment and the place for an error come after the `parameters`. */
#define ALLOCATION_HOOK(name, flags, parameters, arguments)                                                            \
    static void *on_##name(cl_context context, UNPACK parameters, size_t size, cl_uint alignment, cl_int *error) {     \
        __typeof__(on_##name) *allocate = clpad_function_of_context(context, "cl" #name "INTEL");                      \
        cl_int status = CL_INVALID_CONTEXT;                                                                            \
        void *pointer = allocate ? allocate(context, UNPACK arguments, size, alignment, &status) : NULL;               \
        if (allocate && !pointer && clpad_made_room_after(status))                                                     \
            pointer = allocate(context, UNPACK arguments, size, alignment, &status);                                   \
        if (pointer && !clpad_svm_add(context, pointer, size, flags)) clpad_journal_lose(clpad_settings.journal);      \
        if (error) *error = status;                                                                                    \
        return pointer;                                                                                                \
    }

ALLOCATION_HOOK(HostMemAlloc, FOR_HOST_TOO, (const cl_properties *properties), (properties))
ALLOCATION_HOOK(SharedMemAlloc, FOR_HOST_TOO, (cl_device_id device, const cl_properties *properties),
                (device, properties))
ALLOCATION_HOOK(DeviceMemAlloc, CL_MEM_READ_WRITE, (cl_device_id device, const cl_properties *properties),
                (device, properties))

static cl_int release(const char *name, cl_context context, void *pointer) {
    cl_int (*driver)(cl_context, void *) = clpad_function_of_context(context, name);
    if (!driver) return CL_INVALID_CONTEXT;
    clpad_svm_remove(context, &pointer, 1);
    return driver(context, pointer);
}

static cl_int on_free(cl_context context, void *pointer) { return release("clMemFreeINTEL", context, pointer); }

static cl_int on_blocking_free(cl_context context, void *pointer) {
    cl_int error = release("clMemBlockingFreeINTEL", context, pointer);
    clpad_tell_completed(NULL, 0, CLPAD_WAITED);
    return error;
}

static cl_int on_set_argument(cl_kernel kernel, cl_uint index, const void *pointer) {
    clpad_argument_record value = {.form = CLPAD_SVM,
                                   .size = sizeof pointer,
                                   .bytes = (void *)&pointer,
                                   .setter = clpad_function_of_kernel(kernel, "clSetKernelArgMemPointerINTEL")};
    return value.setter ? clpad_kernel_set_argument(kernel, index, value, value.setter(kernel, index, pointer))
                        : CL_INVALID_KERNEL;
}

/* As ENQUEUE_HOOK, for clEnqueueNAMEINTEL. */
#define COMMAND_HOOK(name, command_type, parameters, arguments, ...)                                                   \
    static cl_int on_##name(cl_command_queue queue, UNPACK parameters, WAIT_LIST) {                                    \
        __typeof__(on_##name) *enqueue = clpad_function_of_queue(queue, "clEnqueue" #name "INTEL");                    \
        clpad_command command = COMMAND(command_type, __VA_ARGS__);                                                    \
        return enqueue ? CARRY_OUT(&command, enqueue(queue, UNPACK arguments, WAITS)) : CL_INVALID_COMMAND_QUEUE;      \
    }

COMMAND_HOOK(Memcpy, CL_COMMAND_MEMCPY_INTEL, (cl_bool blocking, void *to, const void *from, size_t size),
             (blocking, to, from, size), .blocking = blocking,
             RANGES(clpad_host_range(CLPAD_READS, from, size), clpad_host_range(CLPAD_WRITES, to, size)))

COMMAND_HOOK(MemFill, CL_COMMAND_MEMFILL_INTEL, (void *to, const void *pattern, size_t pattern_size, size_t size),
             (to, pattern, pattern_size, size), RANGES(clpad_host_range(CLPAD_WRITES, to, size)))

COMMAND_HOOK(Memset, CL_COMMAND_MEMFILL_INTEL, (void *to, cl_int value, size_t size), (to, value, size),
             RANGES(clpad_host_range(CLPAD_WRITES, to, size)))

COMMAND_HOOK(MigrateMem, CL_COMMAND_MIGRATEMEM_INTEL, (const void *pointer, size_t size, cl_mem_migration_flags flags),
             (pointer, size, flags), RANGES(clpad_host_range(CLPAD_MOVES, pointer, size)))

COMMAND_HOOK(MemAdvise, CL_COMMAND_MEMADVISE_INTEL, (const void *pointer, size_t size, cl_uint advice),
             (pointer, size, advice), RANGES(clpad_host_range(CLPAD_MOVES, pointer, size)))

const clpad_wrapper clpad_usm_wrappers[] = {
    {"clHostMemAllocINTEL", on_HostMemAlloc},     {"clSharedMemAllocINTEL", on_SharedMemAlloc},
    {"clDeviceMemAllocINTEL", on_DeviceMemAlloc}, {"clMemFreeINTEL", on_free},
    {"clMemBlockingFreeINTEL", on_blocking_free}, {"clSetKernelArgMemPointerINTEL", on_set_argument},
    {"clEnqueueMemcpyINTEL", on_Memcpy},          {"clEnqueueMemFillINTEL", on_MemFill},
    {"clEnqueueMemsetINTEL", on_Memset},          {"clEnqueueMigrateMemINTEL", on_MigrateMem},
    {"clEnqueueMemAdviseINTEL", on_MemAdvise},    {0}};
