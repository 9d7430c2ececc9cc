/* Each file of hooks puts its own into clpad_hooks. */
#ifndef CLPAD_LAYER_HOOKS_GROUPS_H
#define CLPAD_LAYER_HOOKS_GROUPS_H

#include "layer/state/observer.h"
#include "layer/state/tracked.h"

void clpad_hook_contexts(void);
void clpad_hook_events(void);
void clpad_hook_extensions(void);
void clpad_hook_kernels(void);
void clpad_hook_launches(void);
void clpad_hook_memory(void);
void clpad_hook_programs(void);
void clpad_hook_queues(void);
void clpad_hook_samplers(void);
void clpad_hook_svm(void);
void clpad_hook_transfers(void);

#define HOOK(name, hook) (clpad_hooks.name = clpad_next.name ? (hook) : NULL)

/* Defines on_retain and on_release. `hold` is an expression for the record of `handle`, with a new reference. */
#define COUNTING_HOOKS(Type, handle_type, kind, hold)                                                                  \
    static cl_int on_retain(handle_type handle) {                                                                      \
        cl_int error = clpad_next.clRetain##Type(handle);                                                              \
        if (!error) clpad_own(hold);                                                                                   \
        return error;                                                                                                  \
    }                                                                                                                  \
    static cl_int on_release(handle_type handle) {                                                                     \
        clpad_disown(kind, handle);                                                                                    \
        return clpad_next.clRelease##Type(handle);                                                                     \
    }

#endif
