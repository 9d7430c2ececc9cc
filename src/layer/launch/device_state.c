/* Opens and closes device states, and lends out their pools. */
#include "layer/launch/device_state.h"

#include "base/text.h"
#include "layer/state/observer.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { YIELD_PATIENCE_MS = 10000 };

static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;
static clpad_device_state *first_open;

static void read_limits(clpad_device_state *state) {
    cl_device_id device = state->device;
    state->local_size = clpad_device_number(device, CL_DEVICE_LOCAL_MEM_SIZE);
    state->constant_size = clpad_device_number(device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    state->constant_count = clpad_device_number(device, CL_DEVICE_MAX_CONSTANT_ARGS);
    state->largest_buffer = clpad_device_number(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    state->compute_units = clpad_device_number(device, CL_DEVICE_MAX_COMPUTE_UNITS);
    state->largest_group = clpad_device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    state->address_bits = (unsigned)clpad_device_number(device, CL_DEVICE_ADDRESS_BITS);
    state->driver = clpad_driver_of(device);
    char *extensions = clpad_device_string(device, CL_DEVICE_EXTENSIONS);
    cl_platform_id platform;
    if (extensions && strstr(extensions, "cl_khr_suggested_local_work_size") &&
        !clpad_next.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL))
        state->suggest_local_size =
            clpad_next.clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSuggestedLocalWorkSizeKHR");
    state->has_long_atomics = extensions && strstr(extensions, "cl_khr_int64_base_atomics");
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
    pthread_mutex_lock(&opening);
    state->next_open = first_open;
    first_open = state;
    pthread_mutex_unlock(&opening);
    return state;
}

void clpad_device_state_close(clpad_device_state *state) {
    pthread_mutex_lock(&opening);
    clpad_device_state **link = &first_open;
    while (*link != state) link = &(*link)->next_open;
    *link = state->next_open;
    pthread_mutex_unlock(&opening);
    for (size_t i = 0; i < CLPAD_COUNT_OF(state->pools); i++) clpad_pool_destroy(state->pools[i]);
    clpad_next.clReleaseCommandQueue(state->queue);
    json_decref(state->recent.units);
    pthread_mutex_destroy(&state->mutex);
    free(state);
}

clpad_pool *clpad_device_state_pool(clpad_device_state *state, clpad_pool_use use) {
    pthread_mutex_lock(&state->mutex);
    if (!state->pools[use]) {
        state->pools[use] = clpad_pool_create(state->context, state->device);
        if (state->pools[use] && use == CLPAD_STAMP_POOL) clpad_pool_forgo_zeros(state->pools[use]);
    }
    clpad_pool *pool = state->pools[use];
    pthread_mutex_unlock(&state->mutex);
    return pool;
}

static bool drain_all(bool *any_busy) {
    bool has_freed = false;
    *any_busy = false;
    pthread_mutex_lock(&opening);
    for (clpad_device_state *state = first_open; state; state = state->next_open) {
        bool busy = false;
        pthread_mutex_lock(&state->mutex);
        if (state->pools[CLPAD_STAMP_POOL]) has_freed |= clpad_pool_drain(state->pools[CLPAD_STAMP_POOL], &busy);
        pthread_mutex_unlock(&state->mutex);
        *any_busy |= busy;
    }
    pthread_mutex_unlock(&opening);
    return has_freed;
}

/* A launch may be waiting for this very thread, so the wait has an end. */
bool clpad_device_states_yield(void) {
    bool busy, has_freed = drain_all(&busy);
    for (int waited = 0; busy && !clpad_callback_depth && waited < YIELD_PATIENCE_MS; waited++) {
        usleep(1000);
        has_freed |= drain_all(&busy);
    }
    return has_freed;
}
