#ifndef CLPAD_LAYER_STATE_MEMORY_H
#define CLPAD_LAYER_STATE_MEMORY_H

#include "layer/stack/stack.h"
#include "layer/state/tracked.h"

/* A buffer, a sub-buffer, an image or a pipe. Only `spare` changes, under the records' lock. */
typedef struct clpad_memory_record {
    clpad_tracked tracked;
    cl_context context;
    cl_mem_object_type type;
    cl_mem_flags flags;
    size_t size;
    size_t spare;                       /* the bytes at its end that the application has said no kernel should touch */
    void *host;                         /* the application's memory that it uses, or NULL */
    struct clpad_memory_record *parent; /* that it is a part or a view of, or NULL */
    size_t offset;                      /* in that */
    uint64_t root;                      /* the serial of the one at the end of that chain, or 0 for this one */
    size_t root_offset, root_size;
    _Atomic uint64_t *edition;   /* for launch/editions.c; the root's. NULL if that is not known */
    const clpad_stack *creation; /* may be NULL */

    /* Of an image. An array's layer is the last of the sizes that is used, and the others are 1. */
    cl_channel_type channels;
    size_t sizes[3];
    size_t pixel, row, slice; /* in bytes, and as tight as can be unless it is a view of a buffer */
} clpad_memory_record;

_Static_assert(sizeof(clpad_memory_record) <= CLPAD_LARGEST_COPY, "it is the largest record that is copied");

static inline uint64_t clpad_memory_root(const clpad_memory_record *m) { return m->root ? m->root : m->tracked.serial; }

/* For one that the application has just made. */
void clpad_memory_track(cl_mem handle);

/* clSetUsedSizeCLPAD, which docs/run.md describes. */
cl_int clpad_memory_set_used_size(cl_mem handle, size_t size);

/* Copies its record, or else has the driver fill in the size and `host`, which is 1 if it will not say. False if the
 * size is not known. */
bool clpad_memory_measure(cl_mem handle, clpad_memory_record *m);

#endif
