/* A launch's arguments, with copies of their memory from just before it. The copies stay on the device, as few
 * launches are faulty. */
#ifndef CLPAD_LAYER_CAPTURE_SNAPSHOT_H
#define CLPAD_LAYER_CAPTURE_SNAPSHOT_H

#include "layer/state/kernel.h"
#include "protocol/capture.h"
#include "protocol/twin_plan.h"

typedef struct {
    uint64_t whole;  /* the serial of what it is a part of */
    cl_mem handle;   /* of that, retained; NULL for SVM */
    char *address;   /* of SVM */
    uint64_t start;  /* in that */
    cl_mem copy;     /* of a buffer or an image */
    void *host_copy; /* of SVM */
} clpad_kept_memory;

/* All zeros is empty. */
typedef struct {
    clpad_arena arena;
    clpad_capture capture;           /* has the arguments and the memories */
    clpad_captured_memory *memories; /* the same, to be changed */
    clpad_kept_memory *kept;         /* for each */
    cl_command_queue queue;          /* one of the layer's own */
} clpad_snapshot;

/* The kernel is locked, and nothing is writing its memory. Returns NULL, or why there can be no capture. Free the
 * snapshot either way. */
const char *clpad_snapshot_take(clpad_snapshot *snapshot, const clpad_kernel_record *kernel,
                                const clpad_twin_plan *plan, cl_command_queue own_queue);
void clpad_snapshot_free(clpad_snapshot *snapshot);

/* What a memory held then, or holds `now`, for the caller to free. NULL on failure. */
void *clpad_snapshot_read(const clpad_snapshot *snapshot, size_t memory, bool now);

#endif
