/* Shared virtual memory. */
#include "layer/hooks/groups.h"

#include "layer/hooks/commands.h"
#include "layer/settings.h"
#include "layer/state/queue.h"
#include "layer/state/svm.h"

#include <stdlib.h>

static void *on_alloc(cl_context context, cl_svm_mem_flags flags, size_t size, unsigned alignment) {
    void *pointer = clpad_next.clSVMAlloc(context, flags, size, alignment);
    if (!pointer && size && clpad_made_room_after(CL_MEM_OBJECT_ALLOCATION_FAILURE))
        pointer = clpad_next.clSVMAlloc(context, flags, size, alignment);
    if (pointer && !clpad_svm_add(context, pointer, size, flags)) clpad_journal_lose(clpad_settings.journal);
    return pointer;
}

static void on_free(cl_context context, void *pointer) {
    clpad_svm_remove(context, &pointer, 1);
    clpad_next.clSVMFree(context, pointer);
}

ENQUEUE_HOOK(SVMMemcpy, CL_COMMAND_SVM_MEMCPY, (cl_bool blocking, void *to, const void *from, size_t size),
             (blocking, to, from, size), .blocking = blocking,
             RANGES(clpad_host_range(CLPAD_READS, from, size), clpad_host_range(CLPAD_WRITES, to, size)))

ENQUEUE_HOOK(SVMMemFill, CL_COMMAND_SVM_MEMFILL, (void *to, const void *pattern, size_t pattern_size, size_t size),
             (to, pattern, pattern_size, size), RANGES(clpad_host_range(CLPAD_WRITES, to, size)))

ENQUEUE_HOOK(SVMMap, CL_COMMAND_SVM_MAP, (cl_bool blocking, cl_map_flags flags, void *pointer, size_t size),
             (blocking, flags, pointer, size), .blocking = blocking, .mapped = pointer,
             RANGES(clpad_host_range(clpad_use_of_map(flags), pointer, size)))

ENQUEUE_HOOK(SVMUnmap, CL_COMMAND_SVM_UNMAP, (void *pointer), (pointer),
             RANGES({.use = CLPAD_UNMAPS, .address = pointer}))

static clpad_range *list_pointers(clpad_command *command, unsigned use, cl_uint count, const void *const *pointers,
                                  const size_t *sizes) {
    clpad_range *ranges = clpad_command_make_room(command, pointers ? count : 0);
    for (size_t i = 0; ranges && pointers && i < count; i++)
        ranges[i] = sizes && sizes[i] ? clpad_host_range(use, pointers[i], sizes[i])
                                      : (clpad_range){.use = use, .address = pointers[i]};
    return ranges;
}

static cl_int on_SVMMigrateMem(cl_command_queue queue, cl_uint count, const void **pointers, const size_t *sizes,
                               cl_mem_migration_flags flags, WAIT_LIST) {
    clpad_command command = COMMAND(CL_COMMAND_SVM_MIGRATE_MEM);
    clpad_range *ranges = list_pointers(&command, CLPAD_MOVES, count, pointers, sizes);
    cl_int error = CARRY_OUT(&command, clpad_next.clEnqueueSVMMigrateMem(queue, count, pointers, sizes, flags, WAITS));
    free(ranges);
    return error;
}

static void forget(cl_command_queue queue, cl_uint count, void **pointers) {
    cl_context context;
    cl_device_id device;
    if (count && pointers && !clpad_queue_locate(queue, &context, &device, NULL))
        clpad_svm_remove(context, pointers, count);
}

/* With a callback, the application frees the memory itself. Without, it is forgotten before the driver can hand the
 * address out again. */
static cl_int on_SVMFree(cl_command_queue queue, cl_uint count, void **pointers,
                         void (*callback)(cl_command_queue, cl_uint, void **, void *), void *user, WAIT_LIST) {
    clpad_command command = COMMAND(CL_COMMAND_SVM_FREE);
    clpad_range *ranges = list_pointers(&command, CLPAD_FREES, count, (const void *const *)pointers, NULL);
    cl_int error = CARRY_OUT(&command, (forget(queue, callback ? 0 : count, pointers),
                                        clpad_next.clEnqueueSVMFree(queue, count, pointers, callback, user, WAITS)));
    free(ranges);
    return error;
}

void clpad_hook_svm(void) {
    HOOK(clSVMAlloc, on_alloc);
    HOOK(clSVMFree, on_free);
    HOOK(clEnqueueSVMMemcpy, on_SVMMemcpy);
    HOOK(clEnqueueSVMMemFill, on_SVMMemFill);
    HOOK(clEnqueueSVMMap, on_SVMMap);
    HOOK(clEnqueueSVMUnmap, on_SVMUnmap);
    HOOK(clEnqueueSVMMigrateMem, on_SVMMigrateMem);
    HOOK(clEnqueueSVMFree, on_SVMFree);
}
