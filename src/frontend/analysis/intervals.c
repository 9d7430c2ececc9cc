/* Between two barriers most kernels only read an array, or only write it, and then its reads need no race check.
 * An interval is all that can run after one barrier (or the kernel's start) and before the next. Two accesses can
 * meet only if they share an interval, so each site is given the set of intervals that it lies in. */
#include "frontend/analysis/intervals.h"

#include "frontend/analysis/sites.h"
#include "frontend/ir/builtins.h"

/* What one interval does, for each kind of access. */
typedef struct {
    set targets[A_CONTROL], aliases[A_CONTROL];
    set stored_twice; /* the objects that two sites store to */
} summary;

/* The intervals that the program can be in at a node; before a loop's `break` and `continue` statements. A barrier's
 * `exits` is the one that it starts. */
typedef struct {
    set within, exits, repeats;
} at_node;

struct intervals {
    program *p;
    at_node *nodes;       /* by id */
    set *entries, *exits; /* of functions, by id */
    size_t count;
    summary *summaries;
    bool changed;
};

static void feed(intervals *t, set *into, set more) { t->changed |= set_unite(t->p, into, &more); }

/* Sets that are passed by value are never changed. */
static set both(intervals *t, set a, set b) {
    if (set_includes(&a, &b)) return a;
    set all = {0};
    set_unite(t->p, &all, &a);
    set_unite(t->p, &all, &b);
    return all;
}

static set trace(intervals *t, node *n, set before);

static set trace_barrier(intervals *t, node *n, set before) {
    if (!t->nodes[n->id].exits.word_count) set_add(t->p, &t->nodes[n->id].exits, t->count++);
    bool fences, known = known_fence(n, &fences);
    return !known ? both(t, before, t->nodes[n->id].exits) : fences ? t->nodes[n->id].exits : before;
}

/* Operands are evaluated in no fixed order, so those without a barrier may run in any interval of the others. */
static set trace_expression(intervals *t, node *n, set before) {
    set after = before, all = before;
    size_t syncing = 0;
    for (size_t i = 0; i < n->children.count; i++) syncing += n->children.at[i]->syncs;
    for (size_t i = 0; i < n->children.count; i++) {
        if (!n->children.at[i]->syncs) continue;
        after = trace(t, n->children.at[i], syncing > 1 ? both(t, before, t->nodes[n->id].within) : before);
        all = both(t, all, after);
    }
    for (size_t i = 0; i < n->children.count; i++)
        if (!n->children.at[i]->syncs) trace(t, n->children.at[i], all);
    if (n->site || n->control || n->syncs) feed(t, &t->nodes[n->id].within, all);
    if (syncing > 1 || is_choice(n)) after = all;
    if (builtin_is(n, B_BARRIER)) return trace_barrier(t, n, after);
    if (n->callee) feed(t, &t->entries[n->callee->id], after);
    return n->callee && n->callee->syncs ? t->exits[n->callee->id] : after;
}

static set trace_loop(intervals *t, node *n, set before) {
    feed(t, &t->nodes[n->id].within, trace(t, n->start, before));
    set tested = n->kind == N_DO ? t->nodes[n->id].within : trace(t, n->condition, t->nodes[n->id].within);
    set again = trace(t, n->body, tested);
    again = trace(t, n->kind == N_DO ? n->condition : n->step, both(t, again, t->nodes[n->id].repeats));
    feed(t, &t->nodes[n->id].within, again);
    return both(t, n->kind == N_DO ? again : tested, t->nodes[n->id].exits);
}

/* The intervals that the program can be in after `n`. */
static set trace(intervals *t, node *n, set before) {
    if (!n || n->unevaluated) return before;
    if (is_loop(n)) return trace_loop(t, n, before);
    switch (n->kind) {
    case N_BLOCK:
    case N_DECLARATIONS:
    case N_ATTRIBUTED:
        for (size_t i = 0; i < n->children.count; i++) before = trace(t, n->children.at[i], before);
        return before;
    case N_IF: {
        set tested = trace(t, n->condition, before), first = trace(t, n->then, tested);
        return both(t, first, trace(t, n->otherwise, tested));
    }
    case N_SWITCH: {
        feed(t, &t->nodes[n->id].within, trace(t, n->condition, before));
        set end = trace(t, n->body, (set){0});
        return both(t, both(t, end, t->nodes[n->id].within), t->nodes[n->id].exits);
    }
    case N_CASE: return trace(t, n->statement, both(t, before, t->nodes[n->target->id].within));
    case N_LABEL: return trace(t, n->statement, both(t, before, t->nodes[n->id].within));
    case N_GOTO: feed(t, &t->nodes[n->target->id].within, before); break;
    case N_BREAK: feed(t, &t->nodes[n->target->id].exits, before); break;
    case N_CONTINUE: feed(t, &t->nodes[n->target->id].repeats, before); break;
    case N_RETURN: feed(t, &t->exits[n->owner->id], trace(t, n->operand, before)); break;
    default: return trace_expression(t, n, before);
    }
    return (set){0};
}

/* An assignment happens after all of its operands, and a builtin after all of its arguments. */
const set *intervals_of(const intervals *t, const site *s) {
    const node *n = s->call ? s->call : s->node;
    if (s->call || s->access == A_READ)
        return t->nodes[n->id].within.word_count ? &t->nodes[n->id].within : &t->nodes[s->node->id].within;
    const node *outer = n->parent;
    while (outer->kind == N_PAREN) outer = outer->parent;
    return outer->syncs ? &t->nodes[outer->id].within : &t->nodes[n->id].within;
}

bool meets(const intervals *t, const site *s, clpad_access access) {
    FOR_MEMBERS(interval, intervals_of(t, s))
    if (set_meets(&s->targets, &t->summaries[interval].aliases[access]) ||
        set_meets(&s->aliases, &t->summaries[interval].targets[access]))
        return true;
    return false;
}

/* A store that meets only itself does not count: no order among its work-items is to be had. */
static bool is_contended(const intervals *t, const site *s) {
    bool contended = false;
    for (clpad_access other = A_READ; other < A_CONTROL; other++) {
        bool both_atomic = s->access >= A_ATOMIC_READ && other >= A_ATOMIC_READ;
        bool both_store = s->access == A_WRITE && other == A_WRITE;
        if (!both_atomic && !both_store && (site_writes(s) || access_writes(other))) contended |= meets(t, s, other);
    }
    FOR_MEMBERS(interval, intervals_of(t, s))
    contended |= s->access == A_WRITE && set_meets(&s->aliases, &t->summaries[interval].stored_twice);
    return contended && !s->is_copy;
}

static void summarize(program *p, summary *interval, const site *s) {
    FOR_MEMBERS(target, &s->targets)
    if (s->access == A_WRITE && set_has(&interval->targets[A_WRITE], target))
        set_add(p, &interval->stored_twice, target);
    set_unite(p, &interval->targets[s->access], &s->targets);
    set_unite(p, &interval->aliases[s->access], &s->aliases);
}

const set *intervals_ended_by(const intervals *t, const node *barrier) {
    return barrier ? &t->nodes[barrier->id].within : &t->exits[t->p->kernel->id];
}

const intervals *find_intervals(program *p, const site_list *sites) {
    intervals *t = NEW(p, intervals);
    *t = (intervals){.p = p,
                     .nodes = allocate(p, p->node_count + 1, sizeof *t->nodes),
                     .entries = allocate(p, p->reachable.count, sizeof(set)),
                     .exits = allocate(p, p->reachable.count, sizeof(set)),
                     .count = 1};
    set_add(p, &t->entries[p->kernel->id], 0);
    do {
        t->changed = false;
        for (size_t i = p->reachable.count; i--;)
            feed(t, &t->exits[i], trace(t, p->reachable.at[i]->body, t->entries[i]));
    } while (t->changed);

    t->summaries = allocate(p, t->count, sizeof *t->summaries);
    for (size_t i = 0; i < sites->count; i++)
        FOR_MEMBERS(interval, intervals_of(t, sites->at[i])) summarize(p, &t->summaries[interval], sites->at[i]);
    for (size_t i = 0; i < sites->count; i++) sites->at[i]->contended = is_contended(t, sites->at[i]);
    return t;
}
