/* Races in local memory inside one sub-group, which the shadow takes for one party. */
#include "checks/global/plan.h"
#include "checks/shadow/plan.h"
#include "frontend/emit/hooks.h"

static void before_access(emitter *e, const site *s, const char *value) {
    const shadow *all = shadow_of(e->p);
    const shadowing *own = &all->by_site[s->id];
    if (!all->has_lane_cells || !own->is_shadowed || !(own->stamped || own->deferred)) return;
    unsigned kind = kind_of_site(s);
    PUT(e, "if (__ck_ok$id) { ", WITH(id, s->id));
    if (value) PUT(e, "__auto_type __ck_stored = $value; ", WITH(value, value));
    for (const run *r = s->runs.at; r < s->runs.at + s->runs.count; r++)
        if (r->kind != RUN_PADDING)
            PUT(e, "__ck_stamp_lanes(__ck, $number, $kind, __ck_r$id, __ck_o$id + $offset, $length, $value); ",
                WITH(number, own->number), WITH(kind, kind == __CK_STORES && !value ? kind | __CK_LOADS : kind),
                WITH(id, s->id), WITH(offset, r->offset), WITH(length, r->length),
                WITH(value, value ? TEXT(e, "(const uchar *)&__ck_stored + $at", WITH(at, r->value_offset)) : "0"));
    put(e, "} ");
}

const check_hooks lanes_hooks = {.before_access = before_access};
