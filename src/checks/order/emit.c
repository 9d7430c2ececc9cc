/* Tells order.cl of each barrier, fence and atomic. */
#include "checks/order/plan.h"
#include "frontend/analysis/sites.h"
#include "frontend/emit/hooks.h"

static bool has_releases(const program *p) { return order_of(p)->orders_local || order_of(p)->orders_global; }

static json_t *describe(program *p) { return clpad_schema_write(&clpad_order_schema, order_of(p)); }

/* The user may vouch that runs of 2^n work-items are in lockstep. A launch's variant has a bit of __CK_STAMPED for each
 * argument that has a shadow in global memory. */
static void define(emitter *e) {
    const clpad_order_part *part = order_of(e->p);
    put_switch(e, "WARP_BITS", clpad_bits_for(party_size(e->p)));
    put_switch(e, "STAMPED", 0);
    put_switch(e, "HAS_BARRIERS", part->has_barriers);
    put_switch(e, "SUB_GROUPS", part->has_sub_groups);
    put_switch(e, "ORDERS_LOCAL", part->orders_local);
    put_switch(e, "ORDERS_GLOBAL", part->orders_global);
    put(e, "#define __CK_ORDERS (__CK_ORDERS_LOCAL || (__CK_ORDERS_GLOBAL && __CK_STAMPED))\n");
}

static void begin_item(emitter *e) {
    if (order_of(e->p)->has_sub_groups) put(e, "__ck_start_lanes(__ck); ");
    PUT(e, "__CK_START_CLOCK(); __CK_IF_ORDERS(__ck_start_order(__ck, __ck_stamps, $shape));\n",
        WITH(shape, named_word(e, CLPAD_WORD_ORDER)));
}

static const char *count_barrier(emitter *e, const char *flags) {
    const char *of_group = is_on(e->p, CLPAD_CHECK_global) ? TEXT(e, "__CK_TICK($flags); ", WITH(flags, flags)) : NULL;
    if (!order_of(e->p)->has_sub_groups) return of_group;
    return TEXT(e, "${group}__ck_tick_lanes(__ck, $flags); ", WITH(group, of_group ? of_group : ""),
                WITH(flags, flags));
}

static void after_sub_group_barrier(emitter *e, const char *flags) {
    if (order_of(e->p)->has_sub_groups)
        PUT(e, "__ck_tick_lanes(__ck, $flags); __CK_IF_ORDERS(__ck_share_with_lanes(__ck)); ", WITH(flags, flags));
}

static void put_cover(emitter *e, ordering own) {
    if (own.releases)
        PUT(e, "__CK_IF_ORDERS(__ck_cover(__ck, $covers, $reach)); ", WITH(covers, own.covers), WITH(reach, own.reach));
}

static void before_builtin(emitter *e, const node *n) {
    ordering fence;
    if (!has_releases(e->p) || !describe_fence(e->p, n, &fence)) return;
    put_cover(e, fence);
    if (fence.acquires) PUT(e, "__CK_IF_ORDERS(__ck_acquire(__ck, __ck->seen, $reach)); ", WITH(reach, fence.reach));
}

static bool is_followed(const emitter *e, const site *s) { return has_releases(e->p) && s->access >= A_ATOMIC_READ; }

static hole address_of(emitter *e, const site *s) {
    return WITH(address, TEXT(e, "__ck_r$id.base + __ck_o$id", WITH(id, s->id)));
}

static void before_access(emitter *e, const site *s, const char *value) {
    (void)value;
    if (!is_followed(e, s) || !site_writes(s)) return;
    put_cover(e, describe_atomic(s));
    PUT(e, "__CK_IF_ORDERS(__ck_release(__ck, $address)); ", address_of(e, s));
}

static void after_access(emitter *e, const site *s, const char *value) {
    (void)value;
    if (!is_followed(e, s) || !sees_releases(s)) return;
    ordering own = describe_atomic(s);
    PUT(e,
        own.acquires ? "__CK_IF_ORDERS(__ck_acquire(__ck, __ck_see(__ck, $address), $reach)); "
                     : "__CK_IF_ORDERS(__ck_see(__ck, $address)); ",
        address_of(e, s), WITH(reach, own.reach));
}

const check_hooks order_hooks = {.plan = plan_order,
                                 .describe = describe,
                                 .define = define,
                                 .begin_item = begin_item,
                                 .count_barrier = count_barrier,
                                 .after_sub_group_barrier = after_sub_group_barrier,
                                 .before_builtin = before_builtin,
                                 .before_access = before_access,
                                 .after_access = after_access};
