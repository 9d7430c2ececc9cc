#include "layer/launch/foresight.h"

#include "base/clock.h"
#include "layer/launch/catalog.h"
#include "layer/launch/orders.h"
#include "layer/state/observer.h"

#include <stdlib.h>

enum { MOST_AT_ONCE = 64 /* an application may make hundreds, and launch a few */, RANK_NS = 1000 };

static bool is_candidate(const void *record, const void *user) {
    const clpad_kernel_record *kernel = record;
    const clpad_device_state *state = user;
    return kernel->tracked.serial > state->foreseen && kernel->wanted && !kernel->is_launched &&
           kernel->program->context->handle == state->context;
}

/* An empty catalog keeps later runs from ordering what may never be launched. */
static bool foresee(clpad_device_state *state, const clpad_kernel_record *kernel, int64_t rank) {
    clpad_build_source *source = clpad_program_source(kernel->program, state->device);
    clpad_catalog catalog = {0};
    if (source && json_array_size(json_object_get(source->record, "units")) == 1)
        clpad_catalog_open(&catalog, state, source, kernel->name);
    bool is_new = catalog.is_open && !catalog.was_there;
    if (is_new)
        clpad_order_stand_in(state, source, kernel->name, catalog.key, rank), clpad_catalog_add(&catalog, NULL, NULL);
    clpad_catalog_close(&catalog);
    clpad_source_release(source);
    return is_new;
}

/* The kernels of the latest batch tend to be launched first, in the order in which they were made. A request may need a
 * probe, which blocks. */
void clpad_foresee_launches(clpad_device_state *state) {
    if (!clpad_has_builders(state) || clpad_callback_depth) return;
    clpad_tracked *all = clpad_list_records(CLPAD_KERNEL, is_candidate, state);
    int64_t now = clpad_now();
    for (size_t i = 0, ordered = 0; all && all[i].serial && ordered < MOST_AT_ONCE; i++) {
        clpad_kernel_record *kernel = clpad_find(CLPAD_KERNEL, all[i].handle);
        state->foreseen = all[i].serial;
        ordered += kernel && foresee(state, kernel, now - (int64_t)i * RANK_NS);
        clpad_drop(kernel);
    }
    free(all);
}
