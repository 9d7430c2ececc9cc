#include "layer/state/queue.h"

#include <stdlib.h>

static cl_int ask_driver(cl_command_queue handle, cl_context *context, cl_device_id *device) {
    cl_int error = clpad_next.clGetCommandQueueInfo(handle, CL_QUEUE_CONTEXT, sizeof *context, context, NULL);
    return error ? error : clpad_next.clGetCommandQueueInfo(handle, CL_QUEUE_DEVICE, sizeof *device, device, NULL);
}

void clpad_queue_track(cl_command_queue handle) {
    static _Atomic uint64_t serial;
    clpad_queue_record *queue = calloc(1, sizeof *queue);
    cl_command_queue_properties properties;
    if (!queue || ask_driver(handle, &queue->context, &queue->device) ||
        clpad_next.clGetCommandQueueInfo(handle, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL)) {
        free(queue);
        return;
    }
    queue->tracked = (clpad_tracked){.kind = CLPAD_QUEUE, .handle = handle, .destroy = free};
    queue->is_in_order = !(properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    queue->serial = ++serial;
    clpad_own(clpad_track(&queue->tracked));
}

bool clpad_queue_copy(cl_command_queue handle, clpad_queue_record *copy) {
    return clpad_copy_record(CLPAD_QUEUE, handle, copy, offsetof(clpad_queue_record, commands));
}

cl_int clpad_queue_locate(cl_command_queue handle, cl_context *context, cl_device_id *device, uint64_t *order) {
    clpad_queue_record queue;
    if (!clpad_queue_copy(handle, &queue)) return ask_driver(handle, context, device);
    *context = queue.context;
    *device = queue.device;
    if (order && queue.is_in_order) *order = queue.serial;
    return CL_SUCCESS;
}
