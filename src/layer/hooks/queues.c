/* Queues, and the commands that only order others. */
#include "layer/hooks/groups.h"

#include "layer/hooks/commands.h"
#include "layer/state/queue.h"

static cl_command_queue track(cl_command_queue handle) {
    if (handle) clpad_queue_track(handle);
    return handle;
}

static cl_command_queue on_create(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                                  cl_int *error) {
    return track(clpad_next.clCreateCommandQueue(context, device, properties, error));
}

static cl_command_queue on_create_with_properties(cl_context context, cl_device_id device,
                                                  const cl_queue_properties *properties, cl_int *error) {
    return track(clpad_next.clCreateCommandQueueWithProperties(context, device, properties, error));
}

COUNTING_HOOKS(CommandQueue, cl_command_queue, CLPAD_QUEUE, clpad_find(CLPAD_QUEUE, handle))

/* Some drivers finish a queue at its last release. Wrappers in C++ make many of the others. */
static cl_int on_release_and_tell(cl_command_queue handle) {
    cl_int error = on_release(handle);
    if (!clpad_queue_copy(handle, &(clpad_queue_record){0})) clpad_tell_completed(NULL, 0, CLPAD_POLLED);
    return error;
}

static cl_int on_finish(cl_command_queue handle) {
    clpad_queue_record *queue = clpad_find(CLPAD_QUEUE, handle);
    clpad_completion all = {queue ? queue->serial : 0, 1, queue ? queue->commands : 0, true};
    clpad_drop(queue);
    cl_int error = clpad_next.clFinish(handle);
    clpad_tell_completed(&all, !error && all.last, CLPAD_WAITED);
    return error;
}

static cl_int on_get_info(cl_command_queue handle, cl_command_queue_info what, size_t size, void *value,
                          size_t *needed) {
    cl_context context;
    cl_device_id device;
    if (what == CL_QUEUE_REFERENCE_COUNT && value && !clpad_queue_locate(handle, &context, &device, NULL)) {
        FOR_OBSERVERS(observer, hide) observer->hide(context, false);
    }
    return clpad_next.clGetCommandQueueInfo(handle, what, size, value, needed);
}

static cl_int on_MarkerWithWaitList(cl_command_queue queue, WAIT_LIST) {
    clpad_command command = COMMAND(CL_COMMAND_MARKER);
    return CARRY_OUT(&command, clpad_next.clEnqueueMarkerWithWaitList(queue, WAITS));
}

static cl_int on_BarrierWithWaitList(cl_command_queue queue, WAIT_LIST) {
    clpad_command command = COMMAND(CL_COMMAND_BARRIER);
    return CARRY_OUT(&command, clpad_next.clEnqueueBarrierWithWaitList(queue, WAITS));
}

static cl_int on_Marker(cl_command_queue queue, cl_event *event) {
    clpad_command command = {.type = CL_COMMAND_MARKER, .queue = queue, .event = event};
    return CARRY_OUT(&command, clpad_next.clEnqueueMarker(queue, event));
}

static cl_int on_Barrier(cl_command_queue queue) {
    clpad_command command = {.type = CL_COMMAND_BARRIER, .queue = queue};
    return CARRY_OUT(&command, clpad_next.clEnqueueBarrier(queue));
}

static cl_int on_WaitForEvents(cl_command_queue queue, cl_uint wait_count, const cl_event *waits) {
    clpad_command command = {.type = CL_COMMAND_BARRIER, .queue = queue, .wait_count = wait_count, .waits = waits};
    return CARRY_OUT(&command, clpad_next.clEnqueueWaitForEvents(queue, wait_count, waits));
}

void clpad_hook_queues(void) {
    HOOK(clCreateCommandQueue, on_create);
    HOOK(clCreateCommandQueueWithProperties, on_create_with_properties);
    HOOK(clRetainCommandQueue, on_retain);
    HOOK(clReleaseCommandQueue, on_release_and_tell);
    HOOK(clFinish, on_finish);
    HOOK(clGetCommandQueueInfo, on_get_info);
    HOOK(clEnqueueMarkerWithWaitList, on_MarkerWithWaitList);
    HOOK(clEnqueueBarrierWithWaitList, on_BarrierWithWaitList);
    HOOK(clEnqueueMarker, on_Marker);
    HOOK(clEnqueueBarrier, on_Barrier);
    HOOK(clEnqueueWaitForEvents, on_WaitForEvents);
}
