#include "layer/state/svm.h"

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

bool clpad_svm_find(const clpad_context_record *context, const void *pointer, clpad_allocation *found) {
    uint64_t address = (uintptr_t)pointer;
    clpad_records_lock();
    size_t count = rank(context, address);
    *found = count ? context->allocations[count - 1] : (clpad_allocation){0};
    clpad_records_unlock();
    return address - found->address <= found->size;
}

bool clpad_svm_record(cl_context handle, const void *pointer, clpad_allocation_record *copy) {
    clpad_context_record *context = clpad_count_records(CLPAD_ALLOCATION) ? clpad_find(CLPAD_CONTEXT, handle) : NULL;
    clpad_allocation whole;
    bool found = context && clpad_svm_find(context, pointer, &whole) && (uintptr_t)pointer - whole.address < whole.size;
    clpad_drop(context);
    return found && clpad_copy_record(CLPAD_ALLOCATION, (const char *)pointer - ((uintptr_t)pointer - whole.address),
                                      copy, sizeof *copy);
}

uint64_t *clpad_svm_list(const clpad_context_record *context, bool *failed) {
    clpad_records_lock();
    size_t count = context->allocation_count, size = sizeof(uint64_t) + count * sizeof(clpad_allocation);
    uint64_t *words = count ? malloc(size) : NULL;
    if (words) {
        words[0] = count;
        memcpy(words + 1, context->allocations, size - sizeof *words);
    }
    clpad_records_unlock();
    *failed = count && !words;
    return words;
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

bool clpad_svm_add(cl_context handle, const void *pointer, size_t size, cl_svm_mem_flags flags) {
    clpad_context_record *context = clpad_context_hold(handle);
    clpad_records_lock();
    bool added = context && insert(context, (clpad_allocation){(uintptr_t)pointer, size});
    clpad_records_unlock();
    clpad_drop(context);
    clpad_allocation_record *record = added ? malloc(sizeof *record) : NULL;
    if (record)
        *record = (clpad_allocation_record){
            {.kind = CLPAD_ALLOCATION, .handle = pointer, .destroy = free}, flags, size, clpad_stack_of_creation()};
    return record && clpad_own(clpad_track(&record->tracked));
}

void clpad_svm_remove(cl_context handle, void *const *pointers, size_t count) {
    for (size_t i = 0; i < count; i++) clpad_disown(CLPAD_ALLOCATION, pointers[i]);
    clpad_context_record *context = clpad_find(CLPAD_CONTEXT, handle);
    if (!context) return;
    clpad_records_lock();
    for (size_t i = 0; i < count; i++) {
        size_t next = rank(context, (uintptr_t)pointers[i]);
        if (!next || context->allocations[next - 1].address != (uintptr_t)pointers[i]) continue;
        clpad_allocation *place = context->allocations + next;
        memmove(place - 1, place, (context->allocation_count-- - next) * sizeof *place);
    }
    clpad_records_unlock();
    clpad_drop(context);
}
