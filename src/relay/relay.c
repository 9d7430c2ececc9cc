/* Connects the relay to a loader at the first call, with the layer between them unless that loader has loaded it. */
#include "relay/relay.h"

#include "base/arity.h"
#include "protocol/session.h"
#include "relay/find.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = sizeof(cl_icd_dispatch) / sizeof(clpad_relay_target), NO_SLOT = SLOTS };

typedef union {
    cl_icd_dispatch by_name;
    clpad_relay_target by_slot[SLOTS + 1];
} dispatch;

static dispatch loader;
static clpad_relay_target originals[CLPAD_RELAY_FUNCTIONS], targets[CLPAD_RELAY_FUNCTIONS];
static _Thread_local bool connecting;

#define ZERO(n) 0
#define RESULT(name, arity) __typeof__(loader.by_name.name(CLPAD_WORDS_##arity(ZERO, )))

static const struct {
    const char *name;
    size_t slot;
    bool returns_status;
} functions[] = {
#define FUNCTION(name, arity)                                                                                          \
    {#name, offsetof(cl_icd_dispatch, name) / sizeof(clpad_relay_target),                                              \
     __builtin_types_compatible_p(RESULT(name, arity), cl_int)},
#define UNHOOKED(name, arity) {#name, NO_SLOT, true},
#include "relay/functions.def"
};

static intptr_t fail_with_status(void) { return CL_INVALID_OPERATION; }
static intptr_t fail_with_null(void) { return 0; }

/* NULL for no hooks. */
static void set_targets(const cl_icd_dispatch *hooks) {
    dispatch first = {.by_slot = {0}};
    if (hooks) memcpy(&first, hooks, sizeof *hooks);
    for (size_t i = 0; i < CLPAD_RELAY_FUNCTIONS; i++) {
        clpad_relay_target hook = first.by_slot[functions[i].slot];
        clpad_relay_target stub = (clpad_relay_target)(functions[i].returns_status ? fail_with_status : fail_with_null);
        targets[i] = !originals[i] ? stub : hook ? hook : originals[i];
    }
}

/* With no platform there is nothing to check. */
static bool lacks_layer(void) {
    const cl_icd_dispatch *cl = &loader.by_name;
    cl_platform_id platform = NULL;
    if (!cl->clGetPlatformIDs || cl->clGetPlatformIDs(1, &platform, NULL) || !platform) return false;
    return !cl->clGetExtensionFunctionAddressForPlatform ||
           !cl->clGetExtensionFunctionAddressForPlatform(platform, CLPAD_LAYER_GREETING);
}

static void add_layer(void) {
    const char *folder = secure_getenv(CLPAD_SESSION_VARIABLE);
    char path[PATH_MAX];
    if (!folder || snprintf(path, sizeof path, "%s/" CLPAD_SESSION_LAYER, folder) >= (int)sizeof path) return;
    void *layer = dlopen(path, RTLD_LAZY);
    pfn_clInitLayer init = layer ? (pfn_clInitLayer)dlsym(layer, "clInitLayer") : NULL;
    const cl_icd_dispatch *hooks;
    cl_uint count;
    if (init && !init(SLOTS, &loader.by_name, &count, &hooks)) set_targets(hooks);
}

static void connect_loader(void) {
    connecting = true;
    set_targets(NULL);
    void *library = clpad_relay_open_loader();
    for (size_t i = 0; library && i < CLPAD_RELAY_FUNCTIONS; i++)
        loader.by_slot[functions[i].slot] = originals[i] = (clpad_relay_target)dlsym(library, functions[i].name);
    set_targets(NULL);
    if (lacks_layer()) add_layer();
    dlerror(); /* The application must not find an error of ours there. */
    connecting = false;
}

clpad_relay_target clpad_relay_target_of(clpad_relay_function function) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    /* A loader or driver that is starting may call the exported names, which are these. */
    if (!connecting) pthread_once(&once, connect_loader);
    return targets[function];
}
