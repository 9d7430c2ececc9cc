/* One call to launch a kernel, on its way through the layer. */
#ifndef CLPAD_LAYER_LAUNCH_LAUNCH_H
#define CLPAD_LAYER_LAUNCH_LAUNCH_H

#include "layer/launch/checked_kernel.h"

#include "base/text.h"

typedef struct {
    /* What the application passed. */
    cl_command_queue queue;
    cl_kernel handle;
    cl_uint dimensions;
    const size_t *offset, *global, *local;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event;
    bool task;        /* it came by clEnqueueTask */
    bool lacks_local; /* it passed none, and `local` is what the driver would choose */

    uint64_t order;                    /* the serial of its queue, if that is in order; else 0 */
    bool *is_followed;                 /* the command's */
    struct clpad_deed *deed;           /* NULL unless the host's calls are checked */
    const clpad_kernel_record *kernel; /* both locked */
    clpad_checked_kernel *checked;
    struct clpad_aftermath *aftermath; /* aftermath.h; NULL unless the call is to wait for its twin */
} clpad_launch;

/* Enqueues `kernel` with the launch's queue, NDRange and wait list. */
cl_int clpad_launch_enqueue(const clpad_launch *launch, cl_kernel kernel, cl_event *event);

/* 0 if the driver chooses. */
size_t clpad_launch_group_size(const clpad_launch *launch);

#endif
