/* Harvests at every point where the application can learn that a launch is over: it may crash, or call _exit,
 * right after. Also keeps the layer's references out of the counts of events and queues. */
#include "layer/pending.h"

#include <stdlib.h>
#include <string.h>

static cl_int harvested(cl_bool waited, cl_int error) {
    if (waited) clpad_harvest();
    return error;
}

static cl_int on_finish(cl_command_queue queue) { return harvested(true, clpad_next.clFinish(queue)); }

static cl_int on_wait(cl_uint count, const cl_event *events) {
    return harvested(true, clpad_next.clWaitForEvents(count, events));
}

static cl_int on_release_queue(cl_command_queue queue) {
    return harvested(true, clpad_next.clReleaseCommandQueue(queue));
}

#define WAIT_LIST cl_uint wait_count, const cl_event *waits, cl_event *event
#define WAITS wait_count, waits, event

/* Defines the hook of a transfer, whose parameters include `blocking`. */
#define TRANSFER(result_type, name, parameters, ...)                                                                   \
    static result_type on_##name parameters {                                                                          \
        result_type result = clpad_next.clEnqueue##name(__VA_ARGS__);                                                  \
        if (blocking) clpad_harvest();                                                                                 \
        return result;                                                                                                 \
    }

#define BUFFER_TRANSFER(name, host_type)                                                                               \
    TRANSFER(cl_int, name,                                                                                             \
             (cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, host_type host,     \
              WAIT_LIST),                                                                                              \
             queue, buffer, blocking, offset, size, host, WAITS)

#define RECTANGLE_TRANSFER(name, host_type)                                                                            \
    TRANSFER(cl_int, name,                                                                                             \
             (cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,                           \
              const size_t *host_origin, const size_t *region, size_t row, size_t slice, size_t host_row,              \
              size_t host_slice, host_type host, WAIT_LIST),                                                           \
             queue, buffer, blocking, origin, host_origin, region, row, slice, host_row, host_slice, host, WAITS)

#define IMAGE_TRANSFER(name, host_type)                                                                                \
    TRANSFER(cl_int, name,                                                                                             \
             (cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin, const size_t *region,      \
              size_t row, size_t slice, host_type host, WAIT_LIST),                                                    \
             queue, image, blocking, origin, region, row, slice, host, WAITS)

BUFFER_TRANSFER(ReadBuffer, void *)
BUFFER_TRANSFER(WriteBuffer, const void *)
RECTANGLE_TRANSFER(ReadBufferRect, void *)
RECTANGLE_TRANSFER(WriteBufferRect, const void *)
IMAGE_TRANSFER(ReadImage, void *)
IMAGE_TRANSFER(WriteImage, const void *)
TRANSFER(void *, MapBuffer,
         (cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset, size_t size,
          WAIT_LIST, cl_int *error),
         queue, buffer, blocking, flags, offset, size, WAITS, error)
TRANSFER(void *, MapImage,
         (cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags, const size_t *origin,
          const size_t *region, size_t *row, size_t *slice, WAIT_LIST, cl_int *error),
         queue, image, blocking, flags, origin, region, row, slice, WAITS, error)
TRANSFER(cl_int, SVMMemcpy,
         (cl_command_queue queue, cl_bool blocking, void *to, const void *from, size_t size, WAIT_LIST), queue,
         blocking, to, from, size, WAITS)
TRANSFER(cl_int, SVMMap,
         (cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void *pointer, size_t size, WAIT_LIST), queue,
         blocking, flags, pointer, size, WAITS)

static cl_int on_get_event_info(cl_event event, cl_event_info what, size_t size, void *value, size_t *needed) {
    cl_context context;
    bool counting = what == CL_EVENT_REFERENCE_COUNT && value;
    if (counting && !clpad_next.clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof context, &context, NULL))
        clpad_context_shed(context, false);
    cl_int error = clpad_next.clGetEventInfo(event, what, size, value, needed), number;
    if (error || !value || (!counting && what != CL_EVENT_COMMAND_EXECUTION_STATUS)) return error;
    memcpy(&number, value, sizeof number);
    if (!counting) return harvested(number <= CL_COMPLETE, error);
    number -= number > 1 && clpad_pending_holds(event);
    memcpy(value, &number, sizeof number);
    return error;
}

/* Times are there only once the command is complete. */
static cl_int on_get_profile(cl_event event, cl_profiling_info what, size_t size, void *value, size_t *needed) {
    cl_int error = clpad_next.clGetEventProfilingInfo(event, what, size, value, needed);
    return harvested(!error, error);
}

static cl_int on_get_queue_info(cl_command_queue queue, cl_command_queue_info what, size_t size, void *value,
                                size_t *needed) {
    cl_context context;
    if (what == CL_QUEUE_REFERENCE_COUNT && value &&
        !clpad_next.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL))
        clpad_context_shed(context, false);
    return clpad_next.clGetCommandQueueInfo(queue, what, size, value, needed);
}

typedef struct {
    void (*function)(cl_event, cl_int, void *);
    void *user;
} callback;

static void call_back(cl_event event, cl_int status, void *data) {
    callback own = *(callback *)data;
    free(data);
    clpad_pending_call_back(own.function, event, status, own.user);
}

static cl_int on_set_callback(cl_event event, cl_int type, void (*function)(cl_event, cl_int, void *), void *user) {
    if (!function) return clpad_next.clSetEventCallback(event, type, function, user);
    callback *wrapped = malloc(sizeof *wrapped);
    if (!wrapped) return CL_OUT_OF_HOST_MEMORY;
    *wrapped = (callback){function, user};
    cl_int error = clpad_next.clSetEventCallback(event, type, call_back, wrapped);
    if (error) free(wrapped);
    return error;
}

void clpad_hook_waits(cl_icd_dispatch *table) {
    table->clFinish = on_finish;
    table->clWaitForEvents = on_wait;
    table->clReleaseCommandQueue = on_release_queue;
    table->clEnqueueReadBuffer = on_ReadBuffer;
    table->clEnqueueWriteBuffer = on_WriteBuffer;
    table->clEnqueueReadBufferRect = on_ReadBufferRect;
    table->clEnqueueWriteBufferRect = on_WriteBufferRect;
    table->clEnqueueReadImage = on_ReadImage;
    table->clEnqueueWriteImage = on_WriteImage;
    table->clEnqueueMapBuffer = on_MapBuffer;
    table->clEnqueueMapImage = on_MapImage;
    table->clEnqueueSVMMemcpy = on_SVMMemcpy;
    table->clEnqueueSVMMap = on_SVMMap;
    table->clGetEventInfo = on_get_event_info;
    table->clGetEventProfilingInfo = on_get_profile;
    table->clGetCommandQueueInfo = on_get_queue_info;
    table->clSetEventCallback = on_set_callback;
}
