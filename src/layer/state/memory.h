#ifndef CLPAD_LAYER_STATE_MEMORY_H
#define CLPAD_LAYER_STATE_MEMORY_H

#include "layer/state/tracked.h"

/* A buffer, a sub-buffer, an image or a pipe. It never changes. */
typedef struct clpad_memory_record {
    clpad_tracked tracked;
    cl_context context;
    cl_mem_object_type type;
    cl_mem_flags flags;
    size_t size;
    void *host;                         /* the application's memory that it uses, or NULL */
    struct clpad_memory_record *parent; /* that it is a part or a view of, or NULL */
    size_t offset;                      /* in that */
} clpad_memory_record;

/* For one that the application has just made. */
void clpad_memory_track(cl_mem handle);

/* From its record, or else from the driver. False if the size is not known; a `host` that is not is 1. */
bool clpad_memory_measure(cl_mem handle, uint64_t *size, uint64_t *host);

#endif
