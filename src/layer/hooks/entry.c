/* The functions that a loader looks for in a layer, and the only ones that this library exports. */
#include "layer/next.h"

#include "layer/dynamic/observer.h"
#include "layer/hooks/calls.h"
#include "layer/hooks/hooks.h"
#include "layer/host/lock.h"
#include "layer/host/observer.h"
#include "layer/launch/checker.h"
#include "layer/launch/pending.h"
#include "layer/settings.h"
#include "layer/written/observer.h"

#include <stddef.h>
#include <string.h>

#define EXPORT __attribute__((visibility("default")))

/* Newer headers add entries that an older loader lacks. The layer needs those of OpenCL 3.0. */
enum {
    ENTRIES = sizeof(cl_icd_dispatch) / sizeof(void *),
    NEEDED_ENTRIES = offsetof(cl_icd_dispatch, clSetContextDestructorCallback) / sizeof(void *) + 1
};

EXPORT cl_int clGetLayerInfo(cl_layer_info what, size_t size, void *value, size_t *needed) {
    static const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    static const char name[] = "clpad " CLPAD_VERSION;
    if (what == CL_LAYER_API_VERSION) return clpad_answer(&version, sizeof version, size, value, needed);
    return what == CL_LAYER_NAME ? clpad_answer(name, sizeof name, size, value, needed) : CL_INVALID_VALUE;
}

static void before_fork(void) {
    clpad_host_lock();
    clpad_records_lock();
}

static void after_fork(void) {
    clpad_records_unlock();
    clpad_host_unlock();
}

static void after_fork_in_child(void) {
    after_fork();
    clpad_pending_forget();
}

/* The checker carries every launch out, so it comes last. */
static void install(void) {
    static const clpad_observer *observers[5];
    size_t count = 0;
    if (clpad_settings.dynamic_arrays) observers[count++] = &clpad_dynamic_arrays;
    if (clpad_settings.checks_host) observers[count++] = clpad_host_start();
    if (clpad_settings.checks_buffers) observers[count++] = &clpad_written_bytes;
    observers[count] = &clpad_checker;
    pthread_atfork(before_fork, after_fork, after_fork_in_child);
    clpad_hook_all(observers);
}

/* A process can have two loaders, as with a Python wheel that brings its own. They share the hooks and the first
 * one's way down, which is sound because every hooked call is dispatched by its objects. Entries left NULL are
 * filled in by each loader from its own. */
static cl_int start(cl_uint entries, const cl_icd_dispatch *target, cl_uint *own_entries, const cl_icd_dispatch **own) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

    static bool started;
    if (!target || !own_entries || !own || entries < NEEDED_ENTRIES) return CL_INVALID_VALUE;
    if (entries > ENTRIES) entries = ENTRIES;
    pthread_mutex_lock(&mutex);
    if (!started) {
        memcpy(&clpad_next, target, entries * sizeof(void *));
        if (clpad_settings_load()) install();
    }
    started = true;
    pthread_mutex_unlock(&mutex);
    *own_entries = entries;
    *own = clpad_settings.checks_host && clpad_settings.journal ? clpad_guard_calls() : &clpad_hooks;
    return CL_SUCCESS;
}

EXPORT cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *own_entries,
                          const cl_icd_dispatch **own) {
    return start(entries, target, own_entries, own);
}

/* Khronos's current loader wants these two instead. Older headers do not declare them. */
EXPORT cl_int clInitLayerWithProperties(cl_uint entries, const cl_icd_dispatch *target, cl_uint *own_entries,
                                        const cl_icd_dispatch **own, const cl_properties *properties);
EXPORT cl_int clDeinitLayer(void);

cl_int clInitLayerWithProperties(cl_uint entries, const cl_icd_dispatch *target, cl_uint *own_entries,
                                 const cl_icd_dispatch **own, const cl_properties *properties) {
    return properties && *properties ? CL_INVALID_PROPERTY : start(entries, target, own_entries, own);
}

/* The layer stays loaded, since another loader may share it, and finishes its work when the process exits. */
cl_int clDeinitLayer(void) { return CL_SUCCESS; }
