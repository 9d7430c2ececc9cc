/* A layout as a table for the user, and why a request does not fit. */
#include "library/kernel.h"

#include <inttypes.h>
#include <string.h>

static int widest(int width, const char *string) { return (int)strlen(string) > width ? (int)strlen(string) : width; }

uint64_t clpad_other_local_bytes(const clpad_signature *s, const clpad_layout *layout) {
    uint64_t other = layout->local_total;
    for (size_t i = 0; i < s->array_count; i++)
        if (!(layout->spilled >> i & 1)) other -= layout->sizes[i];
    return other;
}

void clpad_write_table(clpad_text *out, const clpad_kernel *k, const clpad_plan_request *r, const clpad_layout *layout,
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
                      layout->local_total, r->local_limit, clpad_other_local_bytes(s, layout));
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
    clpad_write_table(&table, k, r, &layout, 1);
    clpad_set_error("kernel '%s': a group of %" PRIu64 " needs %" PRIu64 " bytes of %s, and the limit is %" PRIu64
                    "\n%s",
                    s->name, r->group_size, local ? layout.local_total : clpad_plan_pool_bytes(&layout, 1),
                    local ? "local memory" : "pool", local ? r->local_limit : r->pool_limit, clpad_text_string(&table));
    clpad_text_free(&table);
    return CL_OUT_OF_RESOURCES;
}
