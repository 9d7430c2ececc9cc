/* Contexts, and what their devices report. */
#include "layer/hooks/groups.h"

#include "layer/settings.h"
#include "layer/state/context.h"

#include <string.h>

static cl_context track(cl_context handle) {
    if (handle) clpad_own(clpad_context_hold(handle));
    return handle;
}

typedef void (*error_callback)(const char *, const void *, size_t, void *);

static cl_context on_create(const cl_context_properties *properties, cl_uint count, const cl_device_id *devices,
                            error_callback notify, void *user, cl_int *error) {
    return track(clpad_next.clCreateContext(properties, count, devices, notify, user, error));
}

static cl_context on_create_from_type(const cl_context_properties *properties, cl_device_type type,
                                      error_callback notify, void *user, cl_int *error) {
    return track(clpad_next.clCreateContextFromType(properties, type, notify, user, error));
}

COUNTING_HOOKS(Context, cl_context, CLPAD_CONTEXT, clpad_context_hold(handle))

static cl_int on_get_info(cl_context handle, cl_context_info what, size_t size, void *value, size_t *needed) {
    FOR_OBSERVERS(observer, hide)
    if (what == CL_CONTEXT_REFERENCE_COUNT && value) observer->hide(handle, true);
    return clpad_next.clGetContextInfo(handle, what, size, value, needed);
}

/* An application that sizes its arrays by this answer is right on a smaller device, and must not be blamed. */
static cl_int on_get_device_info(cl_device_id device, cl_device_info what, size_t size, void *value, size_t *needed) {
    cl_int error = clpad_next.clGetDeviceInfo(device, what, size, value, needed);
    cl_ulong bytes;
    if (error || what != CL_DEVICE_LOCAL_MEM_SIZE || !value || size < sizeof bytes) return error;
    memcpy(&bytes, value, sizeof bytes);
    if (bytes > clpad_settings.local_mem_size) bytes = clpad_settings.local_mem_size;
    memcpy(value, &bytes, sizeof bytes);
    return CL_SUCCESS;
}

void clpad_hook_contexts(void) {
    HOOK(clCreateContext, on_create);
    HOOK(clCreateContextFromType, on_create_from_type);
    HOOK(clRetainContext, on_retain);
    HOOK(clReleaseContext, on_release);
    HOOK(clGetContextInfo, on_get_info);
    if (clpad_settings.local_mem_size) HOOK(clGetDeviceInfo, on_get_device_info);
}
