/* Races in global memory. What this writes is empty unless a launch's variant gives some argument a shadow. */
#include "checks/global/plan.h"
#include "frontend/analysis/moves.h"
#include "frontend/emit/hooks.h"
#include "frontend/ir/builtins.h"

static json_t *describe(program *p) { return clpad_schema_write(&clpad_global_schema, &global_of(p)->part); }

static bool watches(const program *p, const site *s) { return global_of(p)->numbers[s->id]; }

static void define(emitter *e) {
    put_switch(e, "GLOBAL_LOADERS", global_of(e->p)->part.has_loaders);
    put_switch(e, "GLOBAL_TIMED", global_of(e->p)->part.is_timed);
}

static void put_shade(emitter *e, size_t bit, unsigned id) {
    PUT(e, "__CK_IF_STAMPED(__CK_TAKE_SHADE($bit, $object))\n", WITH(bit, bit), WITH(object, id));
}

static void begin_item(emitter *e) {
    const program *p = e->p;
    if (!global_of(p)->part.site_count) return;
    for (unsigned i = 0; i < p->kernel->parameters.count; i++)
        if (is_shared_buffer(p->objects.at[i]) && pointers_before(p, i) < __CK_SVM_SHADE)
            put_shade(e, pointers_before(p, i), i);
    if (p->recalls || p->moves->home_bytes) put_shade(e, __CK_SVM_SHADE, __CK_SVM);
}

/* They lose another work-item's store, but do no harm to its load. */
static void put_other_lanes(emitter *e, const site *s, unsigned number) {
    for (uint64_t at = 0; at < s->rewritten; at += s->runs.at[0].length) {
        bool is_own = false;
        for (size_t i = 0; i < s->runs.count; i++) is_own |= s->runs.at[i].offset == at;
        if (!is_own)
            PUT(e,
                "__ck_stamp_bytes(__ck, $number, __CK_LOADS, __ck->time, __ck_r$id, __ck_o$id + $at, $length, 0, 0); ",
                WITH(number, number), WITH(id, s->id), WITH(at, at), WITH(length, s->runs.at[0].length));
    }
}

static void before_access(emitter *e, const site *s, const char *value) {
    unsigned number = global_of(e->p)->numbers[s->id];
    if (!number) return;
    const clpad_global_site *own = &global_of(e->p)->part.sites[number - 1];
    unsigned kind = own->kind == __CK_STORES && !value ? __CK_STORES | __CK_LOADS : own->kind;
    PUT(e, "__CK_IF_STAMPED(if (__ck_ok$id) { ", WITH(id, s->id));
    if (value) PUT(e, "__auto_type __ck_stored = ($value); ", WITH(value, value));
    for (const run *r = s->runs.at; r < s->runs.at + s->runs.count; r++)
        if (r->kind != RUN_PADDING)
            PUT(e,
                "__ck_stamp_bytes(__ck, $number, $kind, __ck->time, __ck_r$id, __ck_o$id + $offset, $length, $shift, "
                "$value); ",
                WITH(number, number), WITH(kind, kind), WITH(id, s->id), WITH(offset, r->offset),
                WITH(length, r->length), WITH(shift, clpad_bits_for(own->granule)),
                WITH(value, value ? TEXT(e, "(const uchar *)&__ck_stored + $at", WITH(at, r->value_offset)) : "0"));
    put_other_lanes(e, s, number);
    put(e, "}) ");
}

static void before_group_call(emitter *e, const node *call, const char *const *arguments) {
    for (size_t i = 0; i < 2 && builtin_is(call, B_COPY); i++) {
        const site *s = call->children.at[i]->site;
        unsigned number = s ? global_of(e->p)->numbers[s->id] : 0;
        if (number)
            PUT(e,
                "__CK_IF_STAMPED(__ck_stamp_copy(__ck, $number, $kind, __ck_r$id, __ck_o$id, __ck_ok$id ? $count : 0, "
                "$stride, $bytes)); ",
                WITH(number, number), WITH(kind, global_of(e->p)->part.sites[number - 1].kind), WITH(id, s->id),
                WITH(count, arguments[2]), WITH(stride, call->children.count == 5 ? arguments[3] : "1"),
                WITH(bytes, s->bytes));
    }
}

const check_hooks global_hooks = {.plan = plan_global,
                                  .describe = describe,
                                  .watches = watches,
                                  .define = define,
                                  .begin_item = begin_item,
                                  .before_access = before_access,
                                  .before_group_call = before_group_call};
