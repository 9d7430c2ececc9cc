/* A value varies if it comes from a work-item's id, from memory that can change, or from an assignment that only
 * some work-items make. The marks only ever spread, so walking the program until none changes finds them all.
 * Being unsure costs time, never an alarm: such a function is predicated and decides at run time.
 * The same walk finds what varies within a sub-group, where less does. */
#include "frontend/analysis/uniformity.h"

#include "frontend/analysis/sites.h"
#include "frontend/ir/builtins.h"

#include <fnmatch.h>

typedef struct {
    const program *p;
    bool is_of_lanes;
    uniformity *all;
    function_uniformity *f;
    bool changed;
    bool some_left; /* some work-items may have returned before this point */
} walker;

static void mark(walker *w, bool *flag, bool value) {
    w->changed |= value && !*flag;
    *flag |= value;
}

static bool walk(walker *w, node *n, bool split);

static bool walk_children(walker *w, node *n, bool split) {
    bool varies = false;
    for (size_t i = 0; i < n->children.count; i++) varies |= walk(w, n->children.at[i], split);
    return varies;
}

/* Whether the memory that an lvalue names may differ between work-items, even at one address. */
static bool contents_vary(const walker *w, node *n) {
    const variable *v = root_variable(n);
    unsigned space = v ? v->type->space : n->type->space;
    if (space == __CK_CONSTANT || (space == __CK_GLOBAL && n->type->is_const)) return false;
    return !v || space == __CK_LOCAL || w->all->varying[v->id] || v->addressed;
}

static bool walk_address(walker *w, node *n, bool split) {
    n = strip_parens(n);
    if (n->kind == N_VARIABLE) return n->variable->type->space == __CK_PRIVATE && n->variable->addressed;
    node *outer = is_lvalue(n) ? enclosing_lvalue(n) : NULL;
    if (!outer) return walk_children(w, n, split);
    bool varies = walk_address(w, outer, split);
    return (n->kind == N_INDEX && walk(w, n->index, split)) || varies;
}

static bool walk_assignment(walker *w, node *n, bool split) {
    node *target = n->left;
    bool varies = walk_address(w, target, split);
    if (n->kind == N_ASSIGN) varies |= walk(w, n->right, split);
    variable *v = root_variable(target);
    if (v) mark(w, &w->all->varying[v->id], varies || split);
    return varies || contents_vary(w, target);
}

static bool gives_all_the_same(const walker *w, const node *call) {
    return !fnmatch(w->is_of_lanes ? "@(get_*sub_group@(s|_size|_id)|?(intel_)sub_group_@(all|any|broadcast|reduce_*))"
                                   : "get_@(max_sub_group_size|?(enqueued_)num_sub_groups)",
                    call->name, FNM_EXTMATCH);
}

static bool needs_all(const walker *w, const node *call) {
    if (!w->is_of_lanes) return waits_for_group(w->p, call);
    return call->callee ? call->callee->body->syncs_lanes : builtin_syncs_lanes(call->builtin);
}

static bool walk_call(walker *w, node *n, bool split) {
    bool varies = false;
    for (size_t i = 0; i < n->children.count; i++) {
        bool argument = walk(w, n->children.at[i], split);
        if (n->callee && i < n->callee->parameters.count)
            mark(w, &w->all->varying[n->callee->parameters.at[i]->id], argument);
        mark(w, &w->all->varying_arguments[n->children.at[i]->id], argument);
        varies |= argument;
    }
    if (needs_all(w, n)) {
        mark(w, &w->f->flags_vary, builtin_is(n, B_BARRIER) && varies);
        mark(w, &w->f->may_split, split || w->some_left || w->f->flags_vary);
    }
    if (n->callee) return w->all->functions[n->callee->id].returns_varying;
    return builtin_is(n, B_PLAIN) ? varies : !w->p->uses_sub_groups || !gives_all_the_same(w, n);
}

static void walk_jump(walker *w, node *n, bool split) {
    if (n->kind == N_RETURN) mark(w, &w->f->returns_varying, walk_children(w, n, split) || split);
    if (n->kind == N_GOTO) mark(w, &w->f->has_varying_goto, split);
    w->some_left |= n->kind == N_RETURN && split;
    for (node *outer = n->parent; outer && n->kind != N_GOTO; outer = outer->parent) {
        if (is_loop(outer) || outer->kind == N_SWITCH) mark(w, &w->all->scattering[outer->id], split);
        if (outer == n->target) break;
    }
}

/* `split` says that only some work-items may be evaluating `n`. Returns whether its value varies. */
static bool walk(walker *w, node *n, bool split) {
    if (!n || n->unevaluated || n->foldable) return false;
    if (n->kind == N_ASSIGN || is_step(n)) return walk_assignment(w, n, split);
    if (n->op == OP_ADDRESS) return walk_address(w, n->operand, split);
    if (n->type && is_lvalue(n)) return walk_address(w, n, split) || (n->type->kind != T_ARRAY && contents_vary(w, n));
    if (is_loop(n) || n->kind == N_SWITCH) {
        bool *scatters = &w->all->scattering[n->id];
        walk(w, n->start, split);
        mark(w, scatters, walk(w, n->condition, split || *scatters));
        walk(w, n->body, split || *scatters);
        walk(w, n->step, split || *scatters);
        return false;
    }
    if (is_choice(n)) {
        bool condition = walk(w, n->condition, split), varies = condition;
        for (size_t i = 1; i < n->children.count; i++) varies |= walk(w, n->children.at[i], split || condition);
        return varies;
    }
    switch (n->kind) {
    case N_DECLARE: mark(w, &w->all->varying[n->variable->id], walk(w, n->initializer, split)); return false;
    case N_CALL: return walk_call(w, n, split);
    case N_RETURN:
    case N_BREAK:
    case N_CONTINUE:
    case N_GOTO: walk_jump(w, n, split); return false;
    default: return walk_children(w, n, split) || n->kind == N_STATEMENT_VALUE;
    }
}

/* A driver that `copies_code_at_barriers` does so where a path with a barrier meets one without, and may then let every
 * work-item take the first one's branches. Checks add such branches, so there no path through the twin passes a barrier
 * by. */
static bool may_skip_a_barrier(const function *f) {
    bool synced_later = false;
    for (size_t i = f->nodes.count; i--;) {
        const node *n = f->nodes.at[i];
        if (n->syncs && (is_choice(n) || n->kind == N_SWITCH || is_loop(n))) return true;
        synced_later |= n->syncs && n->kind == N_CALL;
        if (n->kind == N_GOTO && f->syncs) return true;
        if ((n->kind == N_BREAK || n->kind == N_CONTINUE) && n->target->syncs) return true;
        for (const node *outer = n; n->kind == N_RETURN && outer; outer = outer->parent)
            if (synced_later || (is_loop(outer) && outer->syncs)) return true;
    }
    return false;
}

static void mark_assembly_outputs(uniformity *all, const function *f) {
    for (size_t i = 0; i < f->nodes.count; i++) {
        const node *n = f->nodes.at[i];
        const variable *v = n->type && n->parent->kind == N_ASM && is_lvalue(n) ? root_variable(n) : NULL;
        if (v) all->varying[v->id] = true;
    }
}

static void choose_predicated(const program *p, uniformity *all, const function *f) {
    function_uniformity *own = &all->functions[f->id];
    own->predicated |= ((own->may_split || own->lanes_may_split) && p->needs.whole_groups) ||
                       (own->flags_vary && p->needs.common_fences) ||
                       (p->facts.copies_code_at_barriers && may_skip_a_barrier(f));
    all->votes |= own->predicated && own->may_split;
    all->lanes_vote |= own->predicated && own->lanes_may_split;
    /* A work-item that is turned off still makes the calls that lead to barriers. */
    for (size_t i = 0; own->predicated && i < f->nodes.count; i++) {
        const function *callee = f->nodes.at[i]->callee;
        if (!callee || !callee->syncs) continue;
        all->functions[callee->id].predicated = true;
        all->functions[callee->id].may_split |= own->may_split && callee->body->syncs_group;
        all->functions[callee->id].lanes_may_split |= own->lanes_may_split && callee->body->syncs_lanes;
    }
}

static uniformity *find_what_varies(program *p, bool is_of_lanes) {
    uniformity *all = NEW(p, uniformity);
    *all = (uniformity){.functions = allocate(p, p->reachable.count, sizeof *all->functions),
                        .varying = allocate(p, p->variable_count, sizeof(bool)),
                        .varying_arguments = allocate(p, p->node_count + 1, sizeof(bool)),
                        .scattering = allocate(p, p->node_count + 1, sizeof(bool))};
    for (size_t i = 0; i < p->reachable.count; i++) mark_assembly_outputs(all, p->reachable.at[i]);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = p->reachable.count; i--;) {
            const function *f = p->reachable.at[i];
            walker w = {.p = p, .is_of_lanes = is_of_lanes, .all = all, .f = &all->functions[i]};
            walk(&w, f->body, w.f->has_varying_goto);
            /* A jump back can bring the others to a barrier that stands before the return. */
            mark(&w, &w.f->has_varying_goto, w.some_left && has_kind(f->body, N_GOTO));
            changed |= w.changed;
        }
    }
    return all;
}

void find_uniformity(program *p) {
    uniformity *all = find_what_varies(p, false);
    const uniformity *lanes = p->kernel->body->syncs_lanes ? find_what_varies(p, true) : NULL;
    for (size_t i = 0; lanes && i < p->reachable.count; i++)
        all->functions[i].lanes_may_split = lanes->functions[i].may_split;
    p->uniformity = all;
    for (size_t i = p->reachable.count; i--;) choose_predicated(p, all, p->reachable.at[i]);
}

static bool can_turn_off(const node *n) {
    bool branches = is_choice(n) || is_loop(n) || n->kind == N_SWITCH;
    return (branches && n->syncs) || n->target || n->last_jump_back;
}

void add_branch_sites(program *p) {
    for (size_t i = 0; i < p->reachable.count; i++) {
        const function *f = p->reachable.at[i];
        for (size_t k = 0; uniformity_of(p, f)->predicated && k < f->nodes.count; k++)
            if (can_turn_off(f->nodes.at[k])) f->nodes.at[k]->control = add_site(p, f->nodes.at[k], A_CONTROL);
    }
}
