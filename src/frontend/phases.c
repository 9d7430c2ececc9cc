/* Between two barriers most kernels only read an array, or only write it, and then its reads need no race check.
 * A region is all that can run after one barrier (or the kernel's start) and before the next. Two accesses can
 * meet only if they share a region, so each site is given the set of regions that it lies in. */
#include "frontend/phases.h"

#include "frontend/builtins.h"
#include "frontend/sites.h"
#include "frontend/tree.h"

typedef struct {
    program *p;
    LIST(node *) barriers; /* region i + 1 starts at barriers.at[i] */
    bool changed;
} tracer;

static void feed(tracer *t, set *into, set regions) { t->changed |= set_unite(t->p, into, &regions); }

/* Sets that are passed by value are never changed. */
static set both(tracer *t, set a, set b) {
    if (set_includes(&a, &b)) return a;
    set all = {0};
    set_unite(t->p, &all, &a);
    set_unite(t->p, &all, &b);
    return all;
}

static set trace(tracer *t, node *n, set before);

static set trace_barrier(tracer *t, node *n, set before) {
    if (!n->exits.word_count) {
        PUSH(t->p, t->barriers, n);
        set_add(t->p, &n->exits, t->barriers.count);
    }
    bool fences, known = known_fence(n, &fences);
    return !known ? both(t, before, n->exits) : fences ? n->exits : before;
}

/* Operands are evaluated in no fixed order, so those without a barrier may run in any region of the others. */
static set trace_expression(tracer *t, node *n, set before) {
    set after = before, all = before;
    size_t syncing = 0;
    for (size_t i = 0; i < n->children.count; i++) syncing += n->children.at[i]->syncs;
    for (size_t i = 0; i < n->children.count; i++) {
        if (!n->children.at[i]->syncs) continue;
        after = trace(t, n->children.at[i], syncing > 1 ? both(t, before, n->regions) : before);
        all = both(t, all, after);
    }
    for (size_t i = 0; i < n->children.count; i++)
        if (!n->children.at[i]->syncs) trace(t, n->children.at[i], all);
    if (n->site || n->control || n->syncs) feed(t, &n->regions, all);
    if (syncing > 1 || is_choice(n)) after = all;
    if (builtin_is(n, B_BARRIER)) return trace_barrier(t, n, after);
    if (n->callee) feed(t, &n->callee->entry_regions, after);
    return n->callee && n->callee->syncs ? n->callee->exit_regions : after;
}

static set trace_loop(tracer *t, node *n, set before) {
    feed(t, &n->regions, trace(t, n->operands[2], before));
    set tested = n->kind == N_DO ? n->regions : trace(t, n->operands[0], n->regions);
    set again = trace(t, n->operands[1], tested);
    again = trace(t, n->operands[n->kind == N_DO ? 0 : 3], both(t, again, n->repeats));
    feed(t, &n->regions, again);
    return both(t, n->kind == N_DO ? again : tested, n->exits);
}

/* The regions that the program can be in after `n`. */
static set trace(tracer *t, node *n, set before) {
    if (!n || n->unevaluated) return before;
    if (is_loop(n)) return trace_loop(t, n, before);
    switch (n->kind) {
    case N_BLOCK:
    case N_DECLARATIONS:
    case N_ATTRIBUTED:
        for (size_t i = 0; i < n->children.count; i++) before = trace(t, n->children.at[i], before);
        return before;
    case N_IF: {
        set tested = trace(t, n->operands[0], before), first = trace(t, n->operands[1], tested);
        return both(t, first, trace(t, n->operands[2], tested));
    }
    case N_SWITCH: {
        feed(t, &n->regions, trace(t, n->operands[0], before));
        set end = trace(t, n->operands[1], (set){0});
        return both(t, both(t, end, n->regions), n->exits);
    }
    case N_CASE: return trace(t, n->operands[0], both(t, before, n->target->regions));
    case N_LABEL: return trace(t, n->operands[0], both(t, before, n->regions));
    case N_GOTO: feed(t, &n->target->regions, before); break;
    case N_BREAK: feed(t, &n->target->exits, before); break;
    case N_CONTINUE: feed(t, &n->target->repeats, before); break;
    case N_RETURN: feed(t, &n->owner->exit_regions, trace(t, n->operands[0], before)); break;
    default: return trace_expression(t, n, before);
    }
    return (set){0};
}

/* What one region does, for each kind of access. */
typedef struct {
    set targets[A_CONTROL], aliases[A_CONTROL];
    set stored_twice; /* the objects that two sites store to */
} summary;

/* An assignment happens after all of its operands, and a builtin after all of its arguments. */
static const set *regions_of(const site *s) {
    const node *n = s->call ? s->call : s->node;
    if (s->call || s->access == A_READ) return n->regions.word_count ? &n->regions : &s->node->regions;
    const node *outer = n->parent;
    while (outer->kind == N_PAREN) outer = outer->parent;
    return outer->syncs ? &outer->regions : &n->regions;
}

static bool meets(const summary *summaries, const site *s, access_kind access) {
    FOR_MEMBERS(region, regions_of(s))
    if (set_meets(&s->targets, &summaries[region].aliases[access]) ||
        set_meets(&s->aliases, &summaries[region].targets[access]))
        return true;
    return false;
}

static void choose_checks(program *p, const summary *summaries, site *s) {
    bool writes = meets(summaries, s, A_WRITE) || meets(summaries, s, A_UPDATE), reads = meets(summaries, s, A_READ);
    bool atomic_stores = meets(summaries, s, A_ATOMIC_WRITE);
    bool atomic_writes = atomic_stores || meets(summaries, s, A_ATOMIC_UPDATE);
    switch (s->access) {
    case A_READ:
        s->stamped = s->deferred = !s->is_copy && (writes || atomic_writes);
        p->stamps_reads |= s->stamped;
        break;
    case A_WRITE:
    case A_UPDATE:
        s->stamped = reads || atomic_writes || meets(summaries, s, A_ATOMIC_READ);
        s->deferred = !s->is_copy;
        break;
    default:
        s->stamped = writes || (reads && s->access != A_ATOMIC_READ);
        s->stamped_on_failure = writes && swap_kind_of(s->call);
        s->deferred = s->stamped || atomic_stores;
        *(s->access == A_ATOMIC_READ ? &p->stamps_atomic_loads : &p->stamps_atomics) |= s->stamped;
        p->stamps_atomic_loads |= s->stamped_on_failure;
    }
}

/* A store that meets only itself does not count: no order among its work-items is to be had. */
static bool is_contended(const summary *summaries, const site *s) {
    bool contended = false;
    for (access_kind other = A_READ; other < A_CONTROL; other++) {
        bool both_atomic = s->access >= A_ATOMIC_READ && other >= A_ATOMIC_READ;
        bool both_store = s->access == A_WRITE && other == A_WRITE;
        if (!both_atomic && !both_store && (site_writes(s) || access_writes(other)))
            contended |= meets(summaries, s, other);
    }
    FOR_MEMBERS(region, regions_of(s))
    contended |= s->access == A_WRITE && set_meets(&s->aliases, &summaries[region].stored_twice);
    return contended && !s->is_copy;
}

static void summarize(program *p, summary *region, const site *s) {
    FOR_MEMBERS(target, &s->targets)
    if (s->access == A_WRITE && set_has(&region->targets[A_WRITE], target)) set_add(p, &region->stored_twice, target);
    set_unite(p, &region->targets[s->access], &s->targets);
    set_unite(p, &region->aliases[s->access], &s->aliases);
}

void find_phases(program *p) {
    if (!p->shadow_sites.count) return;
    tracer t = {.p = p, .changed = true};
    set_add(p, &p->kernel->entry_regions, 0);
    while (t.changed) {
        t.changed = false;
        for (size_t i = p->reachable.count; i--;) {
            function *f = p->reachable.at[i];
            feed(&t, &f->exit_regions, trace(&t, f->body, f->entry_regions));
        }
    }

    summary *summaries = allocate(p, t.barriers.count + 1, sizeof *summaries);
    for (size_t i = 0; i < p->shadow_sites.count; i++) {
        const site *s = p->shadow_sites.at[i];
        FOR_MEMBERS(region, regions_of(s)) summarize(p, &summaries[region], s);
    }
    set stamped = {0};
    for (size_t i = 0; i < p->shadow_sites.count; i++) {
        site *s = p->shadow_sites.at[i];
        s->contended = is_contended(summaries, s);
        if (p->checks.race) choose_checks(p, summaries, s);
        if (s->deferred) set_unite(p, &stamped, regions_of(s));
    }
    for (size_t i = 0; i < t.barriers.count; i++)
        t.barriers.at[i]->control->ends_stamped_epoch = set_meets(&t.barriers.at[i]->regions, &stamped);
    p->ends_stamped = set_meets(&p->kernel->exit_regions, &stamped);
}
