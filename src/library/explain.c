/* Tells the user what was decided, as data and as a table, and why a request does not fit. */
#include "library/kernel.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    clpad_plan plan; /* first, so that the user's pointer is this one */
    clpad_arena arena;
} owned_plan;

static int widest(int width, const char *string) { return (int)strlen(string) > width ? (int)strlen(string) : width; }

static uint64_t other_local_bytes(const clpad_signature *s, const clpad_layout *layout) {
    uint64_t other = layout->local_total;
    for (size_t i = 0; i < s->array_count; i++)
        if (!(layout->spilled >> i & 1)) other -= layout->sizes[i];
    return other;
}

static void write_table(clpad_text *out, const clpad_kernel *k, const clpad_plan_request *r, const clpad_layout *layout,
                        uint64_t slots) {
    const clpad_signature *s = k->source.target;
    int names = widest(0, "array"), types = widest(0, "type");
    for (size_t i = 0; i < s->array_count; i++) {
        names = widest(names, s->arrays[i].name);
        types = widest(types, s->arrays[i].type);
    }
    clpad_text_printf(out, "  %-*s  %-*s  %-5s  %10s  %-5s  %10s  %10s\n", names, "array", types, "type", "per",
                      "count", "place", "offset", "bytes");
    for (size_t i = 0; i < s->array_count; i++) {
        const clpad_declaration *a = &s->arrays[i];
        clpad_text_printf(out, "  %-*s  %-*s  %-5s  %10" PRIu64 "  %-5s  %10" PRIu64 "  %10" PRIu64 "%s\n", names,
                          a->name, types, a->type, a->per_item ? "item" : "group", r->arrays[i].count,
                          layout->spilled >> i & 1 ? "pool" : "local", layout->offsets[i], layout->sizes[i],
                          (k->pinned_local | k->pinned_pool) >> i & 1 ? "  pinned" : "");
    }
    clpad_text_printf(out,
                      "  local: %" PRIu64 " of %" PRIu64 " bytes, with %" PRIu64
                      " for the kernel's own, the driver and padding\n",
                      layout->local_total, r->local_limit, other_local_bytes(s, layout));
    if (layout->spilled)
        clpad_text_printf(out, "  pool: %" PRIu64 " of %" PRIu64 " bytes, with %" PRIu64 " slot%s of %" PRIu64 "\n",
                          clpad_plan_pool_bytes(layout, slots), r->pool_limit, slots, slots == 1 ? "" : "s",
                          layout->slot.bytes);
}

cl_int clpad_fail_to_fit(const clpad_kernel *k, const clpad_plan_request *r) {
    const clpad_signature *s = k->source.target;
    clpad_layout layout;
    clpad_plan_verdict verdict = clpad_plan_layout(r, &layout);
    if (verdict == CLPAD_PLAN_OVERFLOW) {
        const clpad_plan_array *a = &r->arrays[layout.culprit];
        return CLPAD_FAIL(CL_INVALID_BUFFER_SIZE,
                          "kernel '%s': array '%s' (%" PRIu64 " x %" PRIu64 " elements of %" PRIu64
                          " bytes) takes a group's arrays past %" PRIu64 " bytes",
                          s->name, s->arrays[layout.culprit].name, a->per_item ? r->group_size : 1, a->count,
                          a->element_size, CLPAD_MOST_SLOT_BYTES);
    }
    bool local = verdict == CLPAD_PLAN_LOCAL_EXCESS;
    clpad_text table = {0};
    write_table(&table, k, r, &layout, 1);
    clpad_set_error("kernel '%s': a group of %" PRIu64 " needs %" PRIu64 " bytes of %s, and the limit is %" PRIu64
                    "\n%s",
                    s->name, r->group_size, local ? layout.local_total : clpad_plan_pool_bytes(&layout, 1),
                    local ? "local memory" : "pool", local ? r->local_limit : r->pool_limit, clpad_text_string(&table));
    clpad_text_free(&table);
    return CL_OUT_OF_RESOURCES;
}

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
                               .local_other = other_local_bytes(s, &p.layout),
                               .local_limit = p.local_limit,
                               .slots = p.slots,
                               .slot_size = p.layout.slot.bytes,
                               .pool_total = p.pool_bytes,
                               .pool_limit = request.pool_limit,
                               .tuned = p.tuned};
    clpad_text table = {0};
    clpad_text_printf(&table, "kernel '%s', groups of %zu%s\n", s->name, group_size, p.tuned ? ", tuned" : "");
    write_table(&table, k, &request, &p.layout, p.slots);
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
