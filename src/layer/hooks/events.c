/* Events, and each way in which they tell the application that a command is over. It may crash, or call _exit, right
 * after. */
#include "layer/hooks/groups.h"

#include "layer/hooks/commands.h"
#include "layer/state/event.h"

#include <stdlib.h>
#include <string.h>

static cl_event track(cl_event handle, cl_command_type type) {
    if (handle) clpad_event_track(handle, type, 0, 0);
    return handle;
}

static cl_event on_create(cl_context context, cl_int *error) {
    cl_event made = track(clpad_next.clCreateUserEvent(context, error), CL_COMMAND_USER);
    clpad_open_gates += made != NULL;
    return made;
}

static cl_event on_create_from_gl(cl_context context, cl_GLsync sync, cl_int *error) {
    return track(clpad_next.clCreateEventFromGLsyncKHR(context, sync, error), CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR);
}

static cl_event on_create_from_egl(cl_context context, CLeglSyncKHR sync, CLeglDisplayKHR display, cl_int *error) {
    return track(clpad_next.clCreateEventFromEGLSyncKHR(context, sync, display, error),
                 CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR);
}

static cl_int on_signal(cl_event handle, cl_int status) {
    clpad_tracked *event = status <= CL_COMPLETE ? clpad_find(CLPAD_EVENT, handle) : NULL;
    FOR_OBSERVERS(observer, signalled)
    if (event) observer->signalled(event, status);
    clpad_drop(event);
    cl_int error = clpad_next.clSetUserEventStatus(handle, status);
    clpad_open_gates -= !error;
    return error;
}

COUNTING_HOOKS(Event, cl_event, CLPAD_EVENT, clpad_find(CLPAD_EVENT, handle))

static void tell_completed(const cl_event *events, size_t count, clpad_tidings how) {
    enum { AT_ONCE = 64 };
    clpad_completion list[AT_ONCE];
    size_t at = 0;
    do {
        size_t known = 0;
        while (at < count && known < AT_ONCE) known += clpad_event_completion(events[at++], &list[known]);
        clpad_tell_completed(list, known, how);
    } while (at < count);
}

static cl_int on_wait(cl_uint count, const cl_event *events) {
    cl_int error = clpad_next.clWaitForEvents(count, events);
    tell_completed(events, error ? 0 : count, CLPAD_WAITED);
    return error;
}

static cl_int on_get_info(cl_event event, cl_event_info what, size_t size, void *value, size_t *needed) {
    cl_context context;
    bool counting = what == CL_EVENT_REFERENCE_COUNT && value;
    if (counting && !clpad_next.clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof context, &context, NULL)) {
        FOR_OBSERVERS(observer, hide) observer->hide(context, false);
    }
    cl_int error = clpad_next.clGetEventInfo(event, what, size, value, needed), number;
    if (error || !value || (!counting && what != CL_EVENT_COMMAND_EXECUTION_STATUS)) return error;
    memcpy(&number, value, sizeof number);
    if (!counting && number <= CL_COMPLETE) tell_completed(&event, 1, CLPAD_POLLED);
    FOR_OBSERVERS(observer, holds) number -= counting && number > 1 && observer->holds(event);
    memcpy(value, &number, sizeof number);
    return error;
}

/* Times are there only once the command is complete. */
static cl_int on_get_profile(cl_event event, cl_profiling_info what, size_t size, void *value, size_t *needed) {
    cl_int error = clpad_next.clGetEventProfilingInfo(event, what, size, value, needed);
    if (!error) tell_completed(&event, 1, CLPAD_POLLED);
    return error;
}

/* The application may have released the event by the time of its callback, so its record is kept. */
typedef struct {
    void (*function)(cl_event, cl_int, void *);
    void *user;
    clpad_event_record *record; /* may be NULL */
} callback;

static void call_back(cl_event event, cl_int status, void *data) {
    callback own = *(callback *)data;
    free(data);
    clpad_callback_depth++;
    if (status <= CL_COMPLETE) tell_completed(&event, 1, CLPAD_CALLED_BACK);
    own.function(event, status, own.user);
    clpad_drop(own.record);
    clpad_callback_depth--;
}

static cl_int on_set_callback(cl_event event, cl_int type, void (*function)(cl_event, cl_int, void *), void *user) {
    if (!function) return clpad_next.clSetEventCallback(event, type, function, user);
    callback *wrapped = malloc(sizeof *wrapped);
    if (!wrapped) return CL_OUT_OF_HOST_MEMORY;
    *wrapped = (callback){function, user, clpad_find(CLPAD_EVENT, event)};
    cl_int error = clpad_next.clSetEventCallback(event, type, call_back, wrapped);
    if (error) clpad_drop(wrapped->record), free(wrapped);
    return error;
}

void clpad_hook_events(void) {
    HOOK(clCreateUserEvent, on_create);
    HOOK(clCreateEventFromGLsyncKHR, on_create_from_gl);
    HOOK(clCreateEventFromEGLSyncKHR, on_create_from_egl);
    HOOK(clSetUserEventStatus, on_signal);
    HOOK(clRetainEvent, on_retain);
    HOOK(clReleaseEvent, on_release);
    HOOK(clWaitForEvents, on_wait);
    HOOK(clGetEventInfo, on_get_info);
    HOOK(clGetEventProfilingInfo, on_get_profile);
    HOOK(clSetEventCallback, on_set_callback);
}
