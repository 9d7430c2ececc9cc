#include "layer/launch/launch.h"

cl_int clpad_launch_enqueue(const clpad_launch *l, cl_kernel kernel, cl_event *event) {
    if (l->task) return clpad_next.clEnqueueTask(l->queue, kernel, l->wait_count, l->waits, event);
    return clpad_next.clEnqueueNDRangeKernel(l->queue, kernel, l->dimensions, l->offset, l->global, l->local,
                                             l->wait_count, l->waits, event);
}

size_t clpad_launch_group_size(const clpad_launch *l) {
    size_t items = l->local != NULL;
    for (cl_uint d = 0; l->local && d < l->dimensions && l->dimensions <= 3; d++) items *= l->local[d];
    return items;
}
