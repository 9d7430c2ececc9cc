/* The two functions that a loader looks for in a layer, and the only ones that this library exports. */
#include "layer/next.h"

#include "layer/objects.h"
#include "layer/pending.h"
#include "layer/settings.h"

#include <string.h>

#define EXPORT __attribute__((visibility("default")))

enum { ENTRIES = sizeof(cl_icd_dispatch) / sizeof(void *) };

EXPORT cl_int clGetLayerInfo(cl_layer_info what, size_t size, void *value, size_t *needed) {
    static const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    static const char name[] = "clpad " CLPAD_VERSION;
    if (what == CL_LAYER_API_VERSION) return clpad_answer(&version, sizeof version, size, value, needed);
    return what == CL_LAYER_NAME ? clpad_answer(name, sizeof name, size, value, needed) : CL_INVALID_VALUE;
}

static void after_fork_in_child(void) {
    clpad_objects_unlock();
    clpad_pending_forget();
}

static void install(cl_icd_dispatch *table) {
    pthread_atfork(clpad_objects_lock, clpad_objects_unlock, after_fork_in_child);
    clpad_hook_contexts(table);
    clpad_hook_extensions(table);
    clpad_hook_kernels(table);
    clpad_hook_launches(table);
    clpad_hook_programs(table);
    clpad_hook_svm(table);
    clpad_hook_waits(table);
    if (clpad_settings.dynamic_arrays) clpad_hook_dynamic_arrays(table);
}

/* A process can have two loaders, as with a Python wheel that brings its own. They share the hooks and the first
 * one's way down, which is sound because every hooked call is dispatched by its objects. Entries left NULL are
 * filled in by each loader from its own. */
EXPORT cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *own_entries,
                          const cl_icd_dispatch **own) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static cl_icd_dispatch table;
    static bool started;
    if (!target || !own_entries || !own || entries < ENTRIES) return CL_INVALID_VALUE;
    pthread_mutex_lock(&mutex);
    if (!started) {
        clpad_next = *target;
        if (clpad_settings_load()) install(&table);
    }
    started = true;
    pthread_mutex_unlock(&mutex);
    *own_entries = ENTRIES;
    *own = &table;
    return CL_SUCCESS;
}
