/* Lists the sites that may touch a buffer, each with the offsets that it can have. Which buffers need a shadow is for
 * each launch to decide, since arguments may alias. */
#include "checks/global/plan.h"

#include "checks/order/plan.h"
#include "frontend/analysis/covered.h"
#include "frontend/analysis/moves.h"
#include "frontend/analysis/objects.h"
#include "frontend/analysis/ranges.h"
#include "frontend/analysis/runs.h"
#include "frontend/clang/constants.h"
#include "frontend/emit/hooks.h"
#include "frontend/ir/builtins.h"

enum { MOST_CLAIMS = 4096, LARGEST_GRANULE = 16 };

const global_plan *global_of(const program *p) { return p->check_state[CLPAD_CHECK_global]; }

/* libclpad hands its pool from group to group in ways of its own. */
bool is_shared_buffer(const object *o) {
    return o->is_argument && (o->space == __CK_GLOBAL || o->space == __CK_CONSTANT) &&
           !clpad_starts_with(o->name, "clpad_");
}

/* As atomic_cmpxchg(p, 0, 0). */
static bool swaps_for_itself(const node *call) {
    int64_t expected, stored;
    return swap_kind_of(call) == SWAP_GIVES_OLD && constant_value(call->children.at[1], &expected) &&
           constant_value(call->children.at[2], &stored) && expected == stored;
}

unsigned kind_of_site(const site *s) {
    switch (s->access) {
    case A_READ: return __CK_LOADS;
    case A_WRITE: return s->is_copy ? __CK_STORES | __CK_LOADS : __CK_STORES;
    case A_UPDATE: return __CK_STORES | __CK_LOADS;
    case A_ATOMIC_READ: return 0;
    default: return swaps_for_itself(s->call) ? 0 : __CK_SWAPS;
    }
}

static bool roams(const program *p, const site *s) {
    FOR_MEMBERS(target, &s->targets)
    if (target != TARGET_UNKNOWN && is_at_home(target_object(p, target)->variable)) return true;
    return set_has(&s->targets, TARGET_UNKNOWN) && (s->space == __CK_GLOBAL || s->space == __CK_GENERIC);
}

/* Sites with small granules come first, as their cells have the least room for a number. */
static void list_sites(program *p, global_plan *all) {
    LIST(clpad_global_site) found = {0}, sorted = {0};
    for (size_t i = 0; i < p->sites.count; i++) {
        site *s = p->sites.at[i];
        if (!(may_touch_argument(p, s) || roams(p, s)) || covering_store(s)) continue;
        PUSH(p, found,
             (clpad_global_site){i, s->rewritten ? 0 : s->start, s->rewritten, kind_of_site(s), divide_into_runs(p, s),
                                 s->seeds_exchange, s->is_copy, roams(p, s)});
        all->part.has_loaders |= !kind_of_site(s);
        all->part.is_timed |= s->is_copy;
    }
    for (unsigned granule = 1; granule <= LARGEST_GRANULE; granule *= 2)
        for (size_t i = 0; i < found.count; i++) {
            if (found.at[i].granule != granule) continue;
            PUSH(p, sorted, found.at[i]);
            all->numbers[found.at[i].index] = (unsigned)sorted.count;
        }
    all->part.sites = sorted.at;
    all->part.site_count = sorted.count;
}

static bool is_wanted(const global_plan *all, const ranges *found, claim c) {
    return all->numbers[c.site->id] && !set_has(&found->unclaimed, c.site->id) && is_shared_buffer(c.object);
}

/* A site of which nothing is known can have any offset in each argument that it may touch. */
static void list_uses(program *p, global_plan *all) {
    const ranges *found = ranges_of(p);
    unsigned *indices = allocate(p, found->terms.count + 1, sizeof *indices);
    size_t wanted = 0;
    for (size_t i = 0; i < found->claims.count; i++)
        if (is_wanted(all, found, found->claims.at[i])) indices[found->claims.at[i].offset] = 1, wanted++;
    all->part.terms = wanted <= MOST_CLAIMS ? keep_terms(p, found, indices, &all->part.term_count) : NULL;
    LIST(clpad_global_use) uses = {0};
    set claimed = {0};
    for (size_t i = 0; all->part.terms && i < found->claims.count; i++) {
        claim c = found->claims.at[i];
        if (!is_wanted(all, found, c)) continue;
        PUSH(p, uses, (clpad_global_use){all->numbers[c.site->id] - 1, c.object->id, indices[c.offset]});
        set_add(p, &claimed, c.site->id);
    }
    if (!all->part.terms) all->part.terms = NEW(p, clpad_term), all->part.term_count = 1;
    for (size_t i = 0; i < all->part.site_count; i++) {
        const site *s = p->sites.at[all->part.sites[i].index];
        for (size_t k = 0; !set_has(&claimed, s->id) && k < p->kernel->parameters.count; k++)
            if (is_shared_buffer(p->objects.at[k]) && may_touch_buffer(s, p->objects.at[k]))
                PUSH(p, uses, (clpad_global_use){i, k, 0});
    }
    all->part.uses = uses.at;
    all->part.use_count = uses.count;
}

void plan_global(program *p) {
    global_plan *all = p->check_state[CLPAD_CHECK_global] = NEW(p, global_plan);
    all->numbers = allocate(p, p->sites.count, sizeof *all->numbers);
    /* Local memory then has such cells too. */
    all->part.has_sub_groups = all->part.is_timed = all->part.has_loaders = order_of(p)->has_sub_groups;
    if (!is_on(p, CLPAD_CHECK_global)) return;
    list_sites(p, all);
    list_uses(p, all);
    all->part.is_timed |= order_of(p)->has_barriers || order_of(p)->orders_global;
}
