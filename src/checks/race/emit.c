/* Races in local memory. A site leaves a stamp in the shadow only if its interval may hold an access that conflicts
 * with it, and a barrier judges the stamps only if it can end such an interval. */
#include "checks/order/plan.h"
#include "checks/race/part.h"
#include "checks/race/slices.h"
#include "checks/shadow/plan.h"
#include "frontend/emit/hooks.h"
#include "frontend/ir/builtins.h"

static void request(program *p) {
    if (!is_on(p, CLPAD_CHECK_race)) return;
    shadow_of(p)->for_races = true;
    p->needs.common_fences = true;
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
    all->has_lane_cells = p->has_sub_group_barriers && all->sites.count;
    set sliced = all->sites.count ? find_sliced_sites(p, &all->sites, party_size(p)) : (set){0};
    for (size_t i = 0; i < all->sites.count; i++) {
        const site *s = all->sites.at[i];
        all->by_site[s->id].is_sliced = set_has(&sliced, s->id);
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

static void after_barrier(emitter *e, const node *call, const char *orders) {
    const shadow *all = shadow_of(e->p);
    if (all->sites.count && set_meets(intervals_ended_by(all->intervals, call), e->p->check_state[CLPAD_CHECK_race]))
        PUT(e, "__ck_next_interval(__ck, $orders); ", WITH(orders, orders));
}

const check_hooks race_hooks = {.request = request, .plan = plan, .describe = describe, .after_barrier = after_barrier};
