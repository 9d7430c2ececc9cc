/* Opens and closes device states, and lends out their pools. */
#include "layer/launch/device_state.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void read_limits(clpad_device_state *state) {
    cl_device_id device = state->device;
    state->local_size = clpad_device_number(device, CL_DEVICE_LOCAL_MEM_SIZE);
    state->constant_size = clpad_device_number(device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    state->constant_count = clpad_device_number(device, CL_DEVICE_MAX_CONSTANT_ARGS);
    state->largest_group = clpad_device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    state->address_bits = (unsigned)clpad_device_number(device, CL_DEVICE_ADDRESS_BITS);
    state->driver = clpad_driver_of(device);
    char *extensions = clpad_device_string(device, CL_DEVICE_EXTENSIONS);
    cl_platform_id platform;
    if (extensions && strstr(extensions, "cl_khr_suggested_local_work_size") &&
        !clpad_next.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL))
        state->suggest_local_size =
            clpad_next.clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSuggestedLocalWorkSizeKHR");

    free(extensions);
    size_t sizes[16] = {0};
    clpad_next.clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sizes, sizes, NULL);
    for (size_t d = 0; d < 3; d++) state->largest_sizes[d] = sizes[d] ? sizes[d] : state->largest_group;
    char *version = clpad_device_string(device, CL_DEVICE_VERSION);
    state->takes_uneven_groups = (version && clpad_starts_with(version, "OpenCL 2.")) ||
                                 clpad_device_number(device, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT);
    free(version);
}

clpad_device_state *clpad_device_state_open(cl_context context, cl_device_id device) {
    clpad_device_state *state = calloc(1, sizeof *state);
    if (!state) return NULL;
    state->queue = clpad_next.clCreateCommandQueue(context, device, 0, NULL);
    if (!state->queue) {
        free(state);
        return NULL;
    }
    state->context = context;
    state->device = device;
    pthread_mutex_init(&state->mutex, NULL);
    read_limits(state);
    return state;
}

void clpad_device_state_close(clpad_device_state *state) {
    for (size_t i = 0; i < CLPAD_COUNT_OF(state->pools); i++) clpad_pool_destroy(state->pools[i]);
    clpad_next.clReleaseCommandQueue(state->queue);
    pthread_mutex_destroy(&state->mutex);
    free(state);
}

clpad_pool *clpad_device_state_pool(clpad_device_state *state, clpad_pool_use use) {
    pthread_mutex_lock(&state->mutex);
    if (!state->pools[use]) state->pools[use] = clpad_pool_create(state->context, state->device);
    clpad_pool *pool = state->pools[use];
    pthread_mutex_unlock(&state->mutex);
    return pool;
}
