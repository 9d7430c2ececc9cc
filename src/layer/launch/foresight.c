#include "layer/launch/foresight.h"

#include "base/clock.h"
#include "layer/launch/catalog.h"
#include "layer/launch/orders.h"
#include "layer/state/observer.h"

#include <stdlib.h>

enum { MOST_AT_ONCE = 64 /* an application may make hundreds, and launch a few */, RANK_NS = 1000 };

typedef struct {
    uint64_t serial;
    cl_kernel handle;
} candidate;

typedef struct {
    cl_context context;
    uint64_t after;
    candidate *at;
    size_t count, capacity;
} candidates;

static bool add_candidate(const void *record, void *user) {
    const clpad_kernel_record *kernel = record;
    candidates *all = user;
    if (kernel->tracked.serial > all->after && kernel->wanted && !kernel->is_launched &&
        kernel->program->context->handle == all->context)
        all->at[all->count++] = (candidate){kernel->tracked.serial, kernel->handle};
    return all->count == all->capacity;
}

static int by_age(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    return (a->serial > b->serial) - (a->serial < b->serial);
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
    candidates all = {state->context, state->foreseen, .capacity = clpad_count_records(CLPAD_KERNEL)};
    if (!all.capacity || !(all.at = calloc(all.capacity, sizeof *all.at))) return;
    clpad_visit_records(CLPAD_KERNEL, add_candidate, &all);
    qsort(all.at, all.count, sizeof *all.at, by_age);
    int64_t now = clpad_now();
    for (size_t i = 0, ordered = 0; i < all.count && ordered < MOST_AT_ONCE; i++) {
        clpad_kernel_record *kernel = clpad_find(CLPAD_KERNEL, all.at[i].handle);
        state->foreseen = all.at[i].serial;
        ordered += kernel && foresee(state, kernel, now - (int64_t)i * RANK_NS);
        clpad_drop(kernel);
    }
    free(all.at);
}
