/* Follows the application's contexts, to release the hidden objects in one as soon as it can launch no more:
 * only then does the driver destroy it, and call its destructors, when it would have without clpad. */
#include "layer/objects.h"

#include "layer/logs.h"
#include "layer/pending.h"
#include "layer/settings.h"
#include "layer/station.h"

#include <stdlib.h>
#include <string.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static clpad_map contexts;

atomic_size_t clpad_live_objects;

void clpad_objects_lock(void) { pthread_mutex_lock(&mutex); }
void clpad_objects_unlock(void) { pthread_mutex_unlock(&mutex); }

clpad_context_record *clpad_context_hold(cl_context handle) {
    clpad_objects_lock();
    clpad_context_record *context = clpad_map_get(&contexts, clpad_key_of((uintptr_t)handle));
    if (!context && (context = calloc(1, sizeof *context)) &&
        !clpad_map_put(&contexts, clpad_key_of((uintptr_t)handle), context)) {
        free(context);
        context = NULL;
    }
    if (context && !context->references++) context->handle = handle;
    clpad_objects_unlock();
    return context;
}

static void close_stations(clpad_station *station) {
    for (clpad_station *next; station; station = next) {
        next = station->next;
        clpad_station_close(station);
    }
}

void clpad_context_drop(clpad_context_record *context) {
    clpad_objects_lock();
    bool last = !--context->references;
    if (last) {
        clpad_map_remove(&contexts, clpad_key_of((uintptr_t)context->handle));
        context->visits++;
    }
    clpad_objects_unlock();
    if (!last) return;
    clpad_pending_abandon(context);
    clpad_context_leave(context);
}

static clpad_station *find_station(const clpad_context_record *context, cl_device_id device) {
    clpad_station *station = context->stations;
    while (station && station->device != device) station = station->next;
    return station;
}

clpad_station *clpad_context_enter(clpad_context_record *context, cl_device_id device) {
    clpad_objects_lock();
    clpad_station *station = find_station(context, device);
    context->visits += station != NULL;
    clpad_objects_unlock();
    if (station) return station;

    clpad_station *fresh = clpad_station_open(context, device);
    if (!fresh) return NULL;
    clpad_objects_lock();
    station = find_station(context, device);
    if (!station) {
        fresh->next = context->stations;
        context->stations = station = fresh;
    }
    context->visits++;
    clpad_objects_unlock();
    if (station != fresh) clpad_station_close(fresh);
    return station;
}

void clpad_context_leave(clpad_context_record *context) {
    clpad_objects_lock();
    bool dead = !--context->visits && !context->references;
    clpad_objects_unlock();
    if (!dead) return;
    close_stations(context->stations);
    free(context->allocations);
    free(context);
}

/* Takes one pool out of an idle context. */
static clpad_pool *take_pool(cl_context handle) {
    clpad_pool *pool = NULL;
    clpad_objects_lock();
    const clpad_context_record *context = clpad_map_get(&contexts, clpad_key_of((uintptr_t)handle));
    for (clpad_station *s = context && !context->visits ? context->stations : NULL; s && !pool; s = s->next)
        for (size_t i = 0; i < CLPAD_COUNT_OF(s->pools) && !pool; i++) {
            pool = s->pools[i];
            s->pools[i] = NULL;
        }
    clpad_objects_unlock();
    return pool;
}

/* Likewise a log, which holds the event of its last launch. */
static clpad_log *take_log(cl_context handle) {
    clpad_log *log = NULL;
    clpad_objects_lock();
    const clpad_context_record *context = clpad_map_get(&contexts, clpad_key_of((uintptr_t)handle));
    for (clpad_station *s = context && !context->visits ? context->stations : NULL; s && !log; s = s->next)
        if ((log = s->free_logs)) s->free_logs = log->next;
    clpad_objects_unlock();
    return log;
}

void clpad_context_shed(cl_context handle, bool everything) {
    clpad_harvest();
    for (clpad_log *log; (log = take_log(handle));) clpad_log_destroy(log);
    for (clpad_pool *pool; (pool = take_pool(handle));) clpad_pool_destroy(pool);
    clpad_station *stations = NULL;
    clpad_objects_lock();
    clpad_context_record *context = clpad_map_get(&contexts, clpad_key_of((uintptr_t)handle));
    if (everything && context && !context->visits) {
        stations = context->stations;
        context->stations = NULL;
    }
    clpad_objects_unlock();
    close_stations(stations);
}

static cl_context track(cl_context handle) {
    clpad_context_record *context = handle ? clpad_context_hold(handle) : NULL;
    clpad_objects_lock();
    if (context) context->owned++;
    clpad_objects_unlock();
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

static cl_int on_retain(cl_context handle) {
    cl_int error = clpad_next.clRetainContext(handle);
    if (!error) track(handle);
    return error;
}

static cl_int on_release(cl_context handle) {
    clpad_objects_lock();
    clpad_context_record *context = clpad_map_get(&contexts, clpad_key_of((uintptr_t)handle));
    bool owned = context && context->owned;
    if (owned) context->owned--;
    clpad_objects_unlock();
    if (owned) clpad_context_drop(context);
    return clpad_next.clReleaseContext(handle);
}

static cl_int on_get_info(cl_context handle, cl_context_info what, size_t size, void *value, size_t *needed) {
    if (what == CL_CONTEXT_REFERENCE_COUNT && value) clpad_context_shed(handle, true);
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

void clpad_hook_contexts(cl_icd_dispatch *table) {
    table->clCreateContext = on_create;
    table->clCreateContextFromType = on_create_from_type;
    table->clRetainContext = on_retain;
    table->clReleaseContext = on_release;
    table->clGetContextInfo = on_get_info;
    if (clpad_settings.local_mem_size) table->clGetDeviceInfo = on_get_device_info;
}
