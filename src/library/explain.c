/* Tells the user what was decided, as data and as a table. */
#include "library/kernel.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    clpad_plan plan; /* first, so that the user's pointer is this one */
    clpad_arena arena;
} owned_plan;

static bool copy_arrays(const clpad_kernel *k, const clpad_layout *layout, owned_plan *owned) {
    const clpad_signature *s = k->source.target;
    clpad_array_plan *arrays = clpad_arena_alloc(&owned->arena, s->array_count, sizeof *arrays);
    if (!arrays) return false;
    for (size_t i = 0; i < s->array_count; i++) {
        const clpad_declaration *a = &s->arrays[i];
        arrays[i] = (clpad_array_plan){.name = clpad_arena_copy(&owned->arena, a->name, strlen(a->name)),
                                       .type = clpad_arena_copy(&owned->arena, a->type, strlen(a->type)),
                                       .per_item = a->per_item,
                                       .place = layout->spilled >> i & 1 ? CLPAD_POOL : CLPAD_LOCAL,
                                       .count = k->arrays[i].count,
                                       .element_size = a->element_size,
                                       .alignment = a->alignment,
                                       .offset = layout->offsets[i],
                                       .size = layout->sizes[i]};
        if (!arrays[i].name || !arrays[i].type) return false;
    }
    owned->plan.arrays = arrays;
    return true;
}

static cl_int fill_plan(clpad_kernel *k, size_t group_size, owned_plan *owned) {
    const clpad_signature *s = k->source.target;
    clpad_placement p;
    clpad_plan_request request;
    cl_int error = clpad_size_for_group(k, group_size);
    if (!error) error = clpad_decide(k, group_size, NULL, &p);
    if (!error) error = clpad_make_request(k, group_size, 0, &request);
    if (error) return error;
    owned->plan = (clpad_plan){.array_count = s->array_count,
                               .local_total = p.layout.local_total,
                               .local_other = clpad_other_local_bytes(s, &p.layout),
                               .local_limit = p.local_limit,
                               .slots = p.slots,
                               .slot_size = p.layout.slot.bytes,
                               .pool_total = p.pool_bytes,
                               .pool_limit = request.pool_limit,
                               .tuned = p.tuned};
    clpad_text table = {0};
    clpad_text_printf(&table, "kernel '%s', groups of %zu%s\n", s->name, group_size, p.tuned ? ", tuned" : "");
    clpad_write_table(&table, k, &request, &p.layout, p.slots);
    if (!table.failed) owned->plan.table = clpad_arena_copy(&owned->arena, table.data, table.length);
    clpad_text_free(&table);
    return owned->plan.table && copy_arrays(k, &p.layout, owned) ? CL_SUCCESS : CLPAD_FAIL_MEMORY();
}

cl_int clpad_get_plan(clpad_kernel *k, size_t group_size, clpad_plan **plan) {
    if (plan) *plan = NULL;
    if (!k || !plan) return CLPAD_FAIL_NULL("kernel and plan");
    owned_plan *owned = calloc(1, sizeof *owned);
    if (!owned) return CLPAD_FAIL_MEMORY();
    pthread_mutex_lock(&k->mutex);
    cl_int error = fill_plan(k, group_size, owned);
    pthread_mutex_unlock(&k->mutex);
    if (error)
        clpad_free_plan(&owned->plan);
    else
        *plan = &owned->plan;
    return error;
}

void clpad_free_plan(clpad_plan *plan) {
    if (!plan) return;
    owned_plan *owned = (owned_plan *)plan;
    clpad_arena_free(&owned->arena);
    free(owned);
}
