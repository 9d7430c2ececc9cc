/* Follows SVM allocations, since no query tells the bounds behind a pointer. */
#include "layer/objects.h"

#include "layer/settings.h"

#include <stdlib.h>
#include <string.h>

/* How many allocations start at or before `address`. */
static size_t rank(const clpad_context_record *context, uint64_t address) {
    size_t low = 0, high = context->allocation_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (context->allocations[middle].address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool clpad_svm_find(const clpad_context_record *context, const void *pointer, clpad_extent *extent) {
    uint64_t address = (uintptr_t)pointer;
    clpad_objects_lock();
    size_t count = rank(context, address);
    clpad_allocation nearest = count ? context->allocations[count - 1] : (clpad_allocation){0};
    clpad_objects_unlock();
    *extent = (clpad_extent){.size = nearest.size, .before = address - nearest.address};
    return extent->before <= extent->size;
}

cl_mem clpad_svm_table(const clpad_context_record *context, cl_int *error) {
    clpad_objects_lock();
    size_t count = context->allocation_count, size = sizeof(uint64_t) + count * sizeof(clpad_allocation);
    uint64_t *words = count ? malloc(size) : NULL;
    if (words) {
        words[0] = count;
        memcpy(words + 1, context->allocations, size - sizeof *words);
    }
    clpad_objects_unlock();
    *error = count && !words ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
    cl_mem table = NULL;
    if (words) table = clpad_next.clCreateBuffer(context->handle, CL_MEM_COPY_HOST_PTR, size, words, error);
    free(words);
    return table;
}

static bool insert(clpad_context_record *context, clpad_allocation allocation) {
    if (context->allocation_count == context->allocation_capacity) {
        size_t capacity = 2 * context->allocation_capacity + 8;
        clpad_allocation *larger = reallocarray(context->allocations, capacity, sizeof *larger);
        if (!larger) return false;
        context->allocations = larger;
        context->allocation_capacity = capacity;
    }
    size_t at = rank(context, allocation.address);
    clpad_allocation *place = context->allocations + at;
    memmove(place + 1, place, (context->allocation_count++ - at) * sizeof *place);
    *place = allocation;
    return true;
}

static void *on_alloc(cl_context handle, cl_svm_mem_flags flags, size_t size, unsigned alignment) {
    void *pointer = clpad_next.clSVMAlloc(handle, flags, size, alignment);
    if (!pointer) return NULL;
    clpad_context_record *context = clpad_context_hold(handle);
    clpad_objects_lock();
    if (!context || !insert(context, (clpad_allocation){(uintptr_t)pointer, size}))
        clpad_journal_lose(clpad_settings.journal);
    clpad_objects_unlock();
    if (context) clpad_context_drop(context);
    return pointer;
}

static void forget(cl_context handle, void *const *pointers, size_t count) {
    clpad_context_record *context = handle ? clpad_context_hold(handle) : NULL;
    if (!context) return;
    clpad_objects_lock();
    for (size_t i = 0; i < count; i++) {
        size_t next = rank(context, (uintptr_t)pointers[i]);
        if (!next || context->allocations[next - 1].address != (uintptr_t)pointers[i]) continue;
        clpad_allocation *place = context->allocations + next;
        memmove(place - 1, place, (context->allocation_count-- - next) * sizeof *place);
    }
    clpad_objects_unlock();
    clpad_context_drop(context);
}

static void on_free(cl_context handle, void *pointer) {
    forget(handle, &pointer, 1);
    clpad_next.clSVMFree(handle, pointer);
}

/* With a callback, the application frees the memory itself. Without, it is forgotten before the driver can hand the
 * address out again. */
static cl_int on_enqueue_free(cl_command_queue queue, cl_uint count, void **pointers,
                              void (*callback)(cl_command_queue, cl_uint, void **, void *), void *user,
                              cl_uint wait_count, const cl_event *waits, cl_event *event) {
    cl_context handle;
    if (!callback && pointers &&
        !clpad_next.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof handle, &handle, NULL))
        forget(handle, pointers, count);
    return clpad_next.clEnqueueSVMFree(queue, count, pointers, callback, user, wait_count, waits, event);
}

void clpad_hook_svm(cl_icd_dispatch *table) {
    table->clSVMAlloc = on_alloc;
    table->clSVMFree = on_free;
    table->clEnqueueSVMFree = on_enqueue_free;
}
