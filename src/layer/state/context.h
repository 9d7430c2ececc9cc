#ifndef CLPAD_LAYER_STATE_CONTEXT_H
#define CLPAD_LAYER_STATE_CONTEXT_H

#include "layer/state/tracked.h"

typedef struct {
    uint64_t address, size;
} clpad_allocation;

/* It lasts while the application has the context or a program in it. */
typedef struct {
    clpad_tracked tracked;
    cl_context handle;
    clpad_allocation *allocations; /* of SVM, by address */
    size_t allocation_count, allocation_capacity;
    struct clpad_hidden *hidden; /* launch/hidden.h */
} clpad_context_record;

/* With a new reference, and made if need be. NULL if memory runs out. */
clpad_context_record *clpad_context_hold(cl_context handle);

#endif
