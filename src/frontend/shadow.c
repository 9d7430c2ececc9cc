/* An object's granule is the largest size, up to 16 bytes, that no access to it splits, so that neighbouring bytes
 * and lanes never share a cell. Variables get their cells now; the rest follow them, sized by each launch. */
#include "frontend/shadow.h"

#include "frontend/builtins.h"
#include "frontend/covered.h"
#include "frontend/objects.h"
#include "frontend/sites.h"
#include "frontend/tree.h"
#include "frontend/types.h"

enum { LARGEST_GRANULE = 16, WORD = 4, FEWEST_EPOCH_BITS = 3 };

unsigned bits_for(uint64_t count) {
    unsigned bits = 0;
    while (UINT64_C(1) << bits < count) bits++;
    return bits;
}

bool has_group_state(const program *p) { return p->shadow_sites.count || p->votes; }

unsigned shadow_planes(const program *p) {
    return 1 + 2 * (p->stamps_reads + p->stamps_atomics + p->stamps_atomic_loads) + p->value_words;
}

static bool owns_cells(const object *o) { return o->carved ? o->size_argument >= 0 : o->space == __CK_LOCAL; }

static unsigned granule_of(const site *s) {
    uint64_t all = LARGEST_GRANULE | s->align;
    for (size_t i = 0; i < s->runs.count; i++) all |= s->runs.at[i].offset | s->runs.at[i].length;
    return (unsigned)(all & -all);
}

static void shadow_site(program *p, site *s) {
    FOR_MEMBERS(target, &s->aliases) {
        object *o = target == TARGET_UNKNOWN ? NULL : target_object(p, target);
        if (!o || !owns_cells(o)) continue;
        if (!s->runs.count && s->call) PUSH(p, s->runs, (run){RUN_DATA, 0, 0, s->bytes});
        if (!s->runs.count) list_runs(p, s->type, &s->runs);
        if (!o->granule || granule_of(s) < o->granule) o->granule = granule_of(s);
        s->shadowed = true;
    }
    s->shadowed = s->shadowed && !reads_own_store(s);
    if (!s->shadowed) return;
    s->shadow_id = (unsigned)p->shadow_sites.count;
    if (s->is_copy && p->checks.race) s->copy_id = p->copy_count++;
    PUSH(p, p->shadow_sites, s);
}

static bool mark_sources(program *p, node *n, set *variables) {
    bool changed = n->kind == N_VARIABLE && !is_pointer(n->type) && !n->site && set_add(p, variables, n->variable->id);
    if (n->site && n->site->access == A_READ && !n->site->call && n->site->shadowed) {
        n->site->seeds_exchange = true;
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
                                : n->kind == N_ASSIGN ? root_variable(n->operands[0])
                                                      : NULL;
            node *value = n->operands[n->kind == N_ASSIGN];
            if (v && value && set_has(&variables, v->id)) changed |= mark_sources(p, value, &variables);
        }
    }
}

/* Every cell has room for the value of the widest, so a small wide object must not set the width for a large narrow
 * one. What the launch sizes counts as large. */
static void limit_granules(program *p) {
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
    p->value_words = widest / WORD;
}

void plan_shadow(program *p) {
    if (!p->checks.race && !p->checks.uninit) return;
    for (size_t i = 0; i < p->sites.count; i++) shadow_site(p, p->sites.at[i]);
    unsigned site_bits = 31 - FEWEST_EPOCH_BITS - bits_for(p->max_group_size);
    if (site_bits > __CK_PAIR_SHIFT) site_bits = __CK_PAIR_SHIFT;
    if (p->shadow_sites.count > 1U << site_bits)
        refuse(p, NULL, "more than %u places touch local memory; --checks memory,barrier has no such limit",
               1U << site_bits);
    if (p->checks.race) limit_granules(p);
    for (size_t i = 0; i < p->shadow_sites.count; i++) {
        node *call = p->shadow_sites.at[i]->call;
        if (call && swap_kind_of(call)) find_seeds(p, call->owner, call);
    }
    for (int launch_sized = 0; launch_sized < 2; launch_sized++)
        for (size_t i = 0; i < p->objects.count; i++) {
            object *o = p->objects.at[i];
            if (!o->granule || (o->is_argument || o->carved) != launch_sized) continue;
            PUSH(p, p->shadowed, o);
            if (launch_sized) continue;
            o->cell = p->fixed_cells;
            p->fixed_cells += o->size / o->granule + 1;
        }
    if (p->shadowed.count > __CK_LOG_HEADER - __CK_LOG_CELLS) refuse(p, NULL, "the kernel has too many local arrays");
}
