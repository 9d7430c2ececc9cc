/* SVM allocations, since no query tells the bounds behind a pointer. */
#ifndef CLPAD_LAYER_STATE_SVM_H
#define CLPAD_LAYER_STATE_SVM_H

#include "layer/stack/stack.h"
#include "layer/state/context.h"

/* It never changes. */
typedef struct {
    clpad_tracked tracked;
    cl_svm_mem_flags flags;
    size_t size;
    const clpad_stack *creation; /* may be NULL */
} clpad_allocation_record;

/* False if memory runs out. */
bool clpad_svm_add(cl_context handle, const void *pointer, size_t size, cl_svm_mem_flags flags);
void clpad_svm_remove(cl_context handle, void *const *pointers, size_t count);

/* The allocation that a pointer lies in, or at the end of. False if there is none. */
bool clpad_svm_find(const clpad_context_record *context, const void *pointer, clpad_allocation *found);

/* Copies the record of the allocation that a pointer lies in. False if there is none. */
bool clpad_svm_record(cl_context handle, const void *pointer, clpad_allocation_record *copy);

/* The words of CLPAD_EXTRA_SVM, from malloc. NULL if there are no allocations, and if memory runs out: `failed`. */
uint64_t *clpad_svm_list(const clpad_context_record *context, bool *failed);

#endif
