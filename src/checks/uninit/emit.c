/* Reads of unwritten local memory. The shadow sees them; this keeps it from blaming a struct's padding, which nobody
 * writes, and which word-by-word copies of the struct read. */
#include "checks/shadow/plan.h"
#include "frontend/analysis/runs.h"
#include "frontend/emit/hooks.h"

enum { LONGEST_PERIOD = 64 };

/* checks/flow/ takes these reads over if it is on. */
static void request(program *p) {
    shadow_of(p)->for_unwritten = is_on(p, CLPAD_CHECK_uninit) && !is_on(p, CLPAD_CHECK_flow);
}

/* A bit for each cell of an element that is all padding. */
static uint64_t padding_of(program *p, const object *o) {
    const type *element = o->element;
    if (!element->size || element->size % o->granule || element->size / o->granule > LONGEST_PERIOD) return 0;
    run_list runs = {0};
    list_runs(p, element, &runs);
    uint64_t padding = 0;
    for (size_t i = 0; i < runs.count; i++)
        for (uint64_t at = (runs.at[i].offset + o->granule - 1) / o->granule;
             runs.at[i].kind == RUN_PADDING && (at + 1) * o->granule <= runs.at[i].offset + runs.at[i].length; at++)
            padding |= UINT64_C(1) << at;
    return padding;
}

static bool is_read_as_another_type(const shadow *all, const object *o) {
    for (size_t i = 0; i < all->sites.count; i++) {
        const site *s = all->sites.at[i];
        if (s->access != A_WRITE && s->pointer && set_has(&s->targets, o->id + 1) &&
            (s->call || s->pointer->type->element->size != o->element->size))
            return true;
    }
    return false;
}

static void begin_kernel(emitter *e) {
    const shadow *all = shadow_of(e->p);
    for (size_t i = 0; all->for_unwritten && i < all->objects.count; i++) {
        const object *o = all->objects.at[i];
        uint64_t padding = padding_of(e->p, o);
        if (!padding || !is_read_as_another_type(all, o)) continue;
        PUT(e, "__ck_forgive_padding(__ck, __ck_cell$id, $size / $granule, $period, ${padding}ul);\n", WITH(id, o->id),
            WITH(size, size_text(e, o)), WITH(granule, o->granule), WITH(period, o->element->size / o->granule),
            HEX(padding, padding));
    }
}

const check_hooks uninit_hooks = {.request = request, .begin_kernel = begin_kernel};
