/* One call to launch a kernel, on its way through the layer. */
#ifndef CLPAD_LAYER_LAUNCH_H
#define CLPAD_LAYER_LAUNCH_H

#include "layer/subject.h"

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
    bool task; /* it came by clEnqueueTask */

    const clpad_kernel_record *kernel; /* both locked */
    clpad_subject *subject;
} clpad_launch;

/* Enqueues `kernel` with the launch's queue, NDRange and wait list. */
cl_int clpad_launch_enqueue(const clpad_launch *launch, cl_kernel kernel, cl_event *event);

/* Launches a twin in place of the application's kernel. Returns false, with a reason, if nothing was enqueued. */
bool clpad_launch_checked(const clpad_launch *launch, clpad_text *reason);

/* 0 if the driver chooses. */
size_t clpad_launch_group_size(const clpad_launch *launch);

#endif
