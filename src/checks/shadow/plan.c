/* An object's granule is the largest size, up to 16 bytes, that no access to it splits, so that neighbouring bytes
 * and lanes never share a cell. Variables get their cells now; the rest follow them, sized by each launch. */
#include "checks/shadow/plan.h"

#include "frontend/analysis/covered.h"
#include "frontend/analysis/objects.h"
#include "frontend/analysis/runs.h"
#include "frontend/analysis/uniformity.h"

enum { WORD = 4, FEWEST_EPOCH_BITS = 3 };

shadow *shadow_of(const program *p) { return p->check_state[CLPAD_CHECK_shadow]; }

static bool owns_cells(const object *o) { return o->carved ? o->size_argument >= 0 : o->space == __CK_LOCAL; }

static void shadow_site(program *p, shadow *all, site *s) {
    shadowing *own = &all->by_site[s->id];
    FOR_MEMBERS(target, &s->aliases) {
        object *o = target == TARGET_UNKNOWN ? NULL : target_object(p, target);
        if (!o || !owns_cells(o)) continue;
        unsigned granule = divide_into_runs(p, s);
        if (!o->granule || granule < o->granule) o->granule = granule;
        own->is_shadowed = true;
    }
    own->is_shadowed = own->is_shadowed && !covering_store(s);
    if (!own->is_shadowed) return;
    own->number = (unsigned)all->sites.count;
    if (s->is_copy && all->for_races) own->copy_number = all->copy_count++;
    PUSH(p, all->sites, s);
}

/* Every cell has room for the value of the widest, so a small wide object must not set the width for a large narrow
 * one. What the launch sizes counts as large. */
static void limit_granules(program *p, shadow *all) {
    uint64_t largest = 0;
    unsigned widest = WORD;
    for (size_t i = 0; i < p->objects.count; i++) {
        const object *o = p->objects.at[i];
        uint64_t size = !o->granule ? 0 : o->size ? o->size : UINT64_MAX;
        if (size > largest || (size && size == largest && o->granule > widest))
            largest = size, widest = o->granule > WORD ? o->granule : WORD;
    }
    for (size_t i = 0; i < p->objects.count; i++)
        if (p->objects.at[i]->granule > widest) p->objects.at[i]->granule = widest;
    all->value_words = widest / WORD;
}

static void lay_out(program *p, shadow *all) {
    for (size_t i = 0; i < p->sites.count; i++) shadow_site(p, all, p->sites.at[i]);
    unsigned site_bits = 31 - FEWEST_EPOCH_BITS - clpad_bits_for(p->max_group_size);
    if (site_bits > __CK_PAIR_SHIFT) site_bits = __CK_PAIR_SHIFT;
    if (all->sites.count > 1U << site_bits)
        refuse(p, NULL, "more than %u places touch local memory; --checks memory,barrier has no such limit",
               1U << site_bits);
    if (all->for_races) limit_granules(p, all);
    for (int launch_sized = 0; launch_sized < 2; launch_sized++)
        for (size_t i = 0; i < p->objects.count; i++) {
            object *o = p->objects.at[i];
            if (!o->granule || (o->is_argument || o->carved) != launch_sized) continue;
            PUSH(p, all->objects, o);
            if (launch_sized) continue;
            o->cell = all->fixed_cells;
            all->fixed_cells += o->size / o->granule + 1;
        }
    if (all->objects.count > __CK_LOG_HEADER - __CK_LOG_CELLS) refuse(p, NULL, "the kernel has too many local arrays");
}

void plan_shadow(program *p) {
    shadow *all = shadow_of(p);
    all->by_site = allocate(p, p->sites.count, sizeof *all->by_site);
    if (all->for_races || all->for_unwritten || all->for_taints) lay_out(p, all);
    if (all->sites.count) all->intervals = find_intervals(p, &all->sites);
    if (all->sites.count || p->uniformity->votes) p->needs.group_memory = p->needs.ending = true;
    p->needs.minds_groups |= all->sites.count || (p->uniformity->votes && p->needs.whole_groups);
}
