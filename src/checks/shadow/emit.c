/* Sets the shadow up, and tells it of each access to local memory. */
#include "checks/order/plan.h"
#include "checks/shadow/part.h"
#include "checks/shadow/plan.h"
#include "frontend/analysis/events.h"
#include "frontend/analysis/objects.h"
#include "frontend/analysis/sites.h"
#include "frontend/emit/hooks.h"
#include "frontend/ir/builtins.h"

static void request(program *p) { p->check_state[CLPAD_CHECK_shadow] = NEW(p, shadow); }

static const shadowing *shadowing_of(const program *p, const site *s) { return &shadow_of(p)->by_site[s->id]; }

static bool watches(const program *p, const site *s) { return shadowing_of(p, s)->is_shadowed; }

static clpad_shadow_site describe_site(program *p, const site *s) {
    LIST(clpad_cell_owner) owners = {0};
    FOR_MEMBERS(target, &s->aliases)
    if (target != TARGET_UNKNOWN && target_object(p, target)->granule) PUSH(p, owners, (clpad_cell_owner){target - 1});
    size_t first = set_next(&s->targets, 1);
    bool is_single = first != SIZE_MAX && set_next(&s->targets, first + 1) == SIZE_MAX;
    return (clpad_shadow_site){.index = s->id,
                               .object = is_single ? (int)first - 1 : -1,
                               .seeds_exchange = s->seeds_exchange,
                               .owners = owners.at,
                               .owner_count = owners.count};
}

static json_t *describe(program *p) {
    const shadow *all = shadow_of(p);
    clpad_shadow_site *sites = allocate(p, all->sites.count, sizeof *sites);
    for (size_t i = 0; i < all->sites.count; i++) sites[i] = describe_site(p, all->sites.at[i]);
    clpad_shadowed *objects = allocate(p, all->objects.count, sizeof *objects);
    for (size_t i = 0; i < all->objects.count; i++) {
        const object *o = all->objects.at[i];
        objects[i] = (clpad_shadowed){
            .object = o->id, .granule = o->granule, .cell = o->cell, .size_argument = o->size_argument};
    }
    clpad_shadow_part part = {.sites = sites,
                              .objects = objects,
                              .site_count = all->sites.count,
                              .object_count = all->objects.count,
                              .fixed_cells = all->fixed_cells,
                              .planes = 1 + 2 * (all->stamps_reads + all->stamps_atomics + all->stamps_atomic_loads) +
                                        all->value_words + all->for_taints,
                              .value_words = all->value_words,
                              .has_memory = p->needs.group_memory,
                              .has_ledger = all->for_races && all->sites.count,
                              .has_lane_cells = all->has_lane_cells};
    return clpad_schema_write(&clpad_shadow_schema, &part);
}

static void define(emitter *e) {
    const shadow *all = shadow_of(e->p);
    put_switch(e, "LIGHT", 0);
    put_switch(e, "GROUP", e->p->needs.group_memory);
    PUT(e, "#define __CK_RACES ($on && !__CK_LIGHT)\n", WITH(on, all->for_races && all->sites.count));
    put_switch(e, "UNINIT", all->for_unwritten);
    put_switch(e, "READS", all->stamps_reads);
    put_switch(e, "ATOMICS", all->stamps_atomics);
    put_switch(e, "ATOMIC_LOADS", all->stamps_atomic_loads);
    put_switch(e, "VALUE_WORDS", all->value_words);
    put_switch(e, "COPIES", all->copy_count);
    put_switch(e, "LANE_CELLS", all->has_lane_cells);
    if (all->has_lane_cells) put_switch(e, "POOLED", 1);
    put_switch(e, "SITE_BITS", clpad_bits_for(all->sites.count));
    put_switch(e, "ITEM_BITS", clpad_bits_for(e->p->max_group_size));
}

static void begin_kernel(emitter *e) {
    const shadow *all = shadow_of(e->p);
    if (!e->p->needs.group_memory) return;
    PUT(e, "__CK_SHADOW_VARIABLE uint __ck_cells = $fixed;\n", WITH(fixed, all->fixed_cells));
    for (size_t i = 0; i < all->objects.count; i++) {
        const object *o = all->objects.at[i];
        if (o->is_argument || o->carved)
            PUT(e,
                "uint __ck_cell$id = __ck_cells; __ck_cells += $size / $granule + 1; "
                "if (__CK_RARELY(!__ck->who)) __ck_log[__CK_LOG_CELLS + $index] = __ck_cell$id;\n",
                WITH(id, o->id), WITH(size, size_text(e, o)), WITH(granule, o->granule), WITH(index, i));
        else
            PUT(e, "uint __ck_cell$id = $cell;\n", WITH(id, o->id), WITH(cell, o->cell));
    }
    PUT(e, "__ck_enter(__ck, __CK_SHADOW_ARGUMENT, __ck_cells, __ck_ledger, $ledger, $scratch);\n",
        WITH(ledger, named_word(e, CLPAD_WORD_LEDGER_SLOTS)), WITH(scratch, named_word(e, CLPAD_WORD_SCRATCH_SLOTS)));
}

static void end_kernel(emitter *e) {
    if (e->p->needs.group_memory)
        PUT(e, "__ck_leave(__ck, $stamped, $scratch);\n", WITH(stamped, shadow_of(e->p)->ends_stamped),
            WITH(scratch, named_word(e, CLPAD_WORD_SCRATCH_SLOTS)));
}

static const char *arguments_of(emitter *e, const shadowing *own, hole where, bool stamped, bool must_be_written) {
    return TEXT(e, "__ck, $number, $where, 0$stamp$defer$written$sliced", WITH(number, own->number), where,
                WITH(sliced, own->is_sliced ? " | __CK_SLICED" : ""), WITH(stamp, stamped ? " | __CK_STAMP" : ""),
                WITH(defer, own->deferred ? " | __CK_DEFER" : ""),
                WITH(written, must_be_written ? " | __CK_MUST_BE_WRITTEN" : ""));
}

static void put_run(emitter *e, const site *s, run r, bool has_value) {
    const shadowing *own = shadowing_of(e->p, s);
    hole where = WITH(where, TEXT(e, "__ck_r$id, __ck_o$id + $offset, $length", WITH(id, s->id), WITH(offset, r.offset),
                                  WITH(length, r.length)));
    bool must_be_written = r.kind == RUN_DATA && s->access != A_WRITE && s->access != A_ATOMIC_WRITE;
    hole how = WITH(how, arguments_of(e, own, where, own->stamped, must_be_written));
    if (r.kind == RUN_PADDING)
        PUT(e, site_writes(s) ? "__ck_mark(__ck, $where); " : "", where);
    else if (s->access == A_READ)
        PUT(e, "__ck_load($how); ", how);
    else if (s->access == A_ATOMIC_UPDATE && swap_kind_of(s->call))
        PUT(e, "if (__ck_swapped) __ck_atomic($how, true); else __ck_atomic($failed, false); ", how,
            WITH(failed, arguments_of(e, own, where, own->stamped_on_failure, true)));
    else if (s->access >= A_ATOMIC_READ)
        PUT(e, "__ck_atomic($how, $writes); ", how, WITH(writes, site_writes(s)));
    else if (has_value)
        PUT(e, "__ck_store($how, true, (const uchar *)&__ck_stored + $offset); ", how, WITH(offset, r.value_offset));
    else
        PUT(e, "__ck_store($how, false, 0); ", how);
}

static void put_access(emitter *e, const site *s, const char *value) {
    PUT(e, "if (__ck_ok$id) { ", WITH(id, s->id));
    /* The shadow reads a copy, so that what the application stores never has its address taken. */
    if (value) PUT(e, "__auto_type __ck_stored = $value; ", WITH(value, value));
    for (size_t i = 0; i < s->runs.count; i++) put_run(e, s, s->runs.at[i], value != NULL);
    put(e, "} ");
}

/* An atomic that may release must have its stamp before the next work-item can act on it. */
static bool comes_early(const program *p, const site *s) {
    return order_of(p)->orders_local && s->access >= A_ATOMIC_WRITE && !swap_kind_of(s->call);
}

static void before_access(emitter *e, const site *s, const char *value) {
    if (watches(e->p, s) && comes_early(e->p, s)) put_access(e, s, value);
}

static void after_access(emitter *e, const site *s, const char *value) {
    if (watches(e->p, s) && !comes_early(e->p, s)) put_access(e, s, value);
}

static void before_copy(emitter *e, const site *s, const char *count) {
    const shadowing *own = shadowing_of(e->p, s);
    if (!own->is_shadowed) return;
    PUT(e, "__ck_start_copy(__ck, $copy, $number, __ck_r$id, __ck_o$id, __ck_ok$id ? $count : 0, $bytes, $writes); ",
        WITH(copy, own->copy_number), WITH(number, own->number), WITH(id, s->id), WITH(count, count),
        WITH(bytes, s->bytes), WITH(writes, site_writes(s)));
}

/* Any wait ends the copies after the first 64. */
static void after_wait(emitter *e, const node *call) {
    const shadow *all = shadow_of(e->p);
    if (!all->copy_count) return;
    uint64_t running = 0;
    for (size_t i = 0; i < all->sites.count; i++) {
        const site *s = all->sites.at[i];
        unsigned number = all->by_site[s->id].copy_number;
        if (s->is_copy && number < 64 && is_left_running(s->call, call)) running |= UINT64_C(1) << number;
    }
    PUT(e, "__ck_finish_copies(__ck, ${running}ul); ", HEX(running, running));
}

static const char *fence(const program *p) { return shadow_of(p)->sites.count ? "__CK_SHADOW_FENCE" : NULL; }

const check_hooks shadow_hooks = {.request = request,
                                  .plan = plan_shadow,
                                  .describe = describe,
                                  .watches = watches,
                                  .define = define,
                                  .begin_kernel = begin_kernel,
                                  .end_kernel = end_kernel,
                                  .before_access = before_access,
                                  .after_access = after_access,
                                  .before_copy = before_copy,
                                  .after_wait = after_wait,
                                  .fence = fence};
