/* Races in local memory. A site leaves a stamp in the shadow only if its interval may hold an access that conflicts
 * with it, and a barrier judges the stamps only if it can end such an interval. */
#include "checks/race/part.h"
#include "checks/shadow/plan.h"
#include "frontend/emit/hooks.h"
#include "frontend/ir/builtins.h"

static void request(program *p) {
    if (!is_on(p, CLPAD_CHECK_race)) return;
    shadow_of(p)->for_races = true;
    p->needs.common_fences = p->needs.sub_group_barriers = true;
}

static bool mark_sources(program *p, node *n, set *variables) {
    bool changed = n->kind == N_VARIABLE && !is_pointer(n->type) && !n->site && set_add(p, variables, n->variable->id);
    if (n->site && n->site->access == A_READ && !n->site->call && shadow_of(p)->by_site[n->site->id].is_shadowed) {
        shadow_of(p)->by_site[n->site->id].seeds_exchange = true;
        return false;
    }
    for (size_t i = 0; i < n->children.count && !builtin_is(n, B_POINTERS); i++)
        changed |= mark_sources(p, n->children.at[i], variables);
    return changed;
}

/* A plain read whose value goes on to be what a compare-and-swap in a loop expects cannot do harm by being stale. */
static void find_seeds(program *p, const function *f, node *exchange) {
    if (!enclosing_loop(exchange)) return;
    set variables = {0};
    for (bool changed = mark_sources(p, exchange->children.at[1], &variables); changed;) {
        changed = false;
        for (size_t i = 0; i < f->nodes.count; i++) {
            node *n = f->nodes.at[i];
            const variable *v = n->kind == N_DECLARE  ? n->variable
                                : n->kind == N_ASSIGN ? root_variable(n->left)
                                                      : NULL;
            node *value = n->kind == N_ASSIGN ? n->right : n->initializer;
            if (v && value && set_has(&variables, v->id)) changed |= mark_sources(p, value, &variables);
        }
    }
}

static void choose_stamps(shadow *all, const site *s) {
    const intervals *t = all->intervals;
    shadowing *own = &all->by_site[s->id];
    bool writes = meets(t, s, A_WRITE) || meets(t, s, A_UPDATE), reads = meets(t, s, A_READ);
    bool atomic_stores = meets(t, s, A_ATOMIC_WRITE);
    bool atomic_writes = atomic_stores || meets(t, s, A_ATOMIC_UPDATE);
    switch (s->access) {
    case A_READ:
        own->stamped = own->deferred = !s->is_copy && (writes || atomic_writes);
        all->stamps_reads |= own->stamped;
        break;
    case A_WRITE:
    case A_UPDATE:
        own->stamped = reads || atomic_writes || meets(t, s, A_ATOMIC_READ);
        own->deferred = !s->is_copy;
        break;
    default:
        own->stamped = writes || (reads && s->access != A_ATOMIC_READ);
        own->stamped_on_failure = writes && swap_kind_of(s->call);
        own->deferred = own->stamped || atomic_stores;
        *(s->access == A_ATOMIC_READ ? &all->stamps_atomic_loads : &all->stamps_atomics) |= own->stamped;
        all->stamps_atomic_loads |= own->stamped_on_failure;
    }
}

/* Its state is the set of intervals that have stamps. */
static void plan(program *p) {
    shadow *all = shadow_of(p);
    set *stamped = p->check_state[CLPAD_CHECK_race] = NEW(p, set);
    if (!all->for_races) return;
    for (size_t i = 0; i < p->sites.count; i++)
        all->has_sub_groups |= builtin_is(p->sites.at[i]->node, B_SUB_GROUP_BARRIER);
    for (size_t i = 0; i < all->sites.count; i++) {
        const site *s = all->sites.at[i];
        if (s->call && swap_kind_of(s->call)) find_seeds(p, s->call->owner, s->call);
        choose_stamps(all, s);
        if (all->by_site[s->id].deferred) set_unite(p, stamped, intervals_of(all->intervals, s));
    }
    all->ends_stamped = all->sites.count && set_meets(intervals_ended_by(all->intervals, NULL), stamped);
}

static json_t *describe(program *p) {
    clpad_race_part part = {.warp_items = (unsigned)json_integer_value(json_object_get(p->request, "warp")),
                            .has_warps = !p->facts.is_cpu};
    return clpad_schema_write(&clpad_race_schema, &part);
}

/* The user may vouch that runs of 2^n work-items are in lockstep. */
static void define(emitter *e) {
    uint64_t items = (uint64_t)json_integer_value(json_object_get(e->p->request, "lockstep")) & 0xFFFF;
    put_switch(e, "LOCKSTEP_BITS",
               shadow_of(e->p)->has_sub_groups ? 0
                                               : bits_for(items < e->p->max_group_size ? items : e->p->max_group_size));
}

/* A sub-group stamps as one, so the races inside it go unseen, and the launch must count as unchecked. */
static void before_builtin(emitter *e, const node *call) {
    if (builtin_is(call, B_SUB_GROUP_BARRIER) && call->control && shadow_of(e->p)->sites.count)
        PUT(e, "if (!__ck->who) __ck_report(__ck->log, __CK_KEY(__CK_UNTRACED, $site), 0, 0, 0, 0, 0, 0, 0); ",
            WITH(site, call->control->id));
}

static void after_barrier(emitter *e, const node *call, const char *orders) {
    const shadow *all = shadow_of(e->p);
    if (all->sites.count && set_meets(intervals_ended_by(all->intervals, call), e->p->check_state[CLPAD_CHECK_race]))
        PUT(e, "__ck_next_interval(__ck, $orders); ", WITH(orders, orders));
}

const check_hooks race_hooks = {.request = request,
                                .plan = plan,
                                .describe = describe,
                                .define = define,
                                .before_builtin = before_builtin,
                                .after_barrier = after_barrier};
