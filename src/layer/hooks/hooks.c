#include "layer/hooks/hooks.h"

#include "layer/hooks/groups.h"

void clpad_hook_all(const clpad_observer *const *observers) {
    clpad_observers = observers;
    clpad_hook_contexts();
    clpad_hook_events();
    clpad_hook_extensions();
    clpad_hook_kernels();
    clpad_hook_launches();
    clpad_hook_memory();
    clpad_hook_programs();
    clpad_hook_queues();
    clpad_hook_samplers();
    clpad_hook_svm();
    clpad_hook_transfers();
}
