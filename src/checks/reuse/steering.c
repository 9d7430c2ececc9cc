/* A verdict depends on which accesses, barriers and tested operands a work-item comes to, and on their addresses and
 * values. So each value has a set of influences, which only ever grows, and the walk carries those of the conditions
 * around it. A condition that guards nothing but arithmetic thus steers nothing by itself. */
#include "checks/reuse/steering.h"

#include "checks/flow/taints.h"
#include "frontend/analysis/objects.h"
#include "frontend/analysis/sites.h"
#include "frontend/ir/builtins.h"

typedef struct {
    influence entry; /* whether it is called, and how much of it runs */
    influence result;
} function_influences;

typedef struct {
    program *p;
    influence *variables, *loops; /* by id; the latter also of switches */
    function_influences *functions;
    influence verdict, flow, read_only;
    bool changed;
} walker;

static void widen(walker *w, influence *old, influence more) {
    w->changed |= (more & ~*old) != 0;
    *old |= more;
}

static influence walk(walker *w, const node *n, influence guard);

static influence walk_children(walker *w, const node *n, influence guard) {
    influence all = 0;
    for (size_t i = 0; i < n->children.count; i++) all |= walk(w, n->children.at[i], guard);
    return all;
}

static influence of_variable(const walker *w, const variable *v) {
    if (v->type->space == __CK_CONSTANT) return 0;
    bool is_private = v->owner && !v->is_static && (!v->type->space || v->type->space == __CK_PRIVATE);
    return is_private ? w->variables[v->id] : OF_DATA;
}

/* The variable that a target is; NULL for the memory behind an argument, and for what has no name. */
static const variable *variable_at(const program *p, size_t target) {
    const object *o = target == TARGET_UNKNOWN ? NULL : target_object(p, target);
    return o && o->variable && !o->carved && !(o->is_argument && is_pointer(o->variable->type)) ? o->variable : NULL;
}

/* What other work-items write may depend on how they are scheduled. */
static influence of_targets(const walker *w, const site *s) {
    if (!s || set_is_empty(&s->targets)) return OF_DATA;
    influence all = 0;
    FOR_MEMBERS(target, &s->targets) {
        const variable *v = variable_at(w->p, target);
        bool is_input = target != TARGET_UNKNOWN && w->read_only & of_argument(target - 1);
        all |= v ? of_variable(w, v) : is_input ? of_argument(target - 1) : OF_DATA;
    }
    return all;
}

static influence of_contents(const walker *w, const node *lvalue) {
    const variable *v = root_variable(lvalue);
    return v ? of_variable(w, v) : of_targets(w, strip_parens(lvalue)->site);
}

static void store_at(walker *w, const site *s, influence stored) {
    if (!s || set_has(&s->aliases, TARGET_UNKNOWN)) w->verdict |= OF_DATA;
    if (!s) return;
    FOR_MEMBERS(target, &s->aliases)
    if (variable_at(w->p, target)) widen(w, &w->variables[variable_at(w->p, target)->id], stored);
}

static influence walk_address(walker *w, const node *n, influence guard) {
    influence address = 0;
    const node *outer = n->kind == N_PAREN ? n->operand : is_lvalue(n) ? enclosing_lvalue(n) : NULL;
    if (outer)
        address = walk_address(w, outer, guard) | (n->kind == N_INDEX ? walk(w, n->index, guard) : 0);
    else
        address = walk_children(w, n, guard);
    if (n->site || (n->variable && set_has(&w->p->needs.unset, n->variable->id))) w->verdict |= guard | address;
    return address;
}

static bool is_tested(const program *p, const node *n) { return set_has(&p->needs.operands, n->id); }

static influence walk_change(walker *w, const node *n, influence guard) {
    const node *right = n->kind == N_ASSIGN ? n->right : NULL;
    influence address = walk_address(w, n->left, guard), value = walk(w, right, guard);
    if (n->op != OP_ASSIGN) value |= address | of_contents(w, n->left);
    /* In `i += x` it is the sum that is converted. */
    if (right && right->type->kind != T_INTEGER && is_tested(w->p, right)) w->verdict |= value;
    const variable *v = root_variable(n->left);
    if (v)
        widen(w, &w->variables[v->id], guard | address | value);
    else
        store_at(w, strip_parens(n->left)->site, guard | address | value);
    return value;
}

/* The pointers through which a builtin makes its accesses have sites, and steer as those do. */
static bool is_steering_argument(const node *call, size_t index) {
    size_t from_end = call->children.count - index;
    if (builtin_is(call, B_VECTOR)) return from_end == 2;
    if (clpad_starts_with(call->name, "write_image")) return call->control && from_end > 1;
    if (builtin_is(call, B_COLLECTIVE) || builtin_is(call, B_SUB_GROUP_COLLECTIVE) || builtin_is(call, B_BLOCK))
        return false;
    return call->control;
}

static influence walk_call(walker *w, const node *n, influence guard) {
    influence all = 0;
    for (size_t i = 0; i < n->children.count; i++) {
        influence argument = walk(w, n->children.at[i], guard);
        if (n->callee && i < n->callee->parameters.count)
            widen(w, &w->variables[n->callee->parameters.at[i]->id], argument);
        if (n->builtin && is_steering_argument(n, i)) w->verdict |= argument;
        const site *s = n->children.at[i]->site;
        if (s && s->call == n && site_writes(s)) store_at(w, s, OF_DATA);
        all |= argument | (s && s->call == n ? of_targets(w, s) : 0);
    }
    if (n->callee) {
        widen(w, &w->functions[n->callee->id].entry, guard);
        return w->functions[n->callee->id].result;
    }
    /* A compare-and-swap writes only if it finds what it expects. */
    if (builtin_is(n, B_POINTERS) && swap_kind_of(n)) w->verdict |= OF_DATA;
    if (n->control || builtin_syncs(n->builtin) || builtin_is(n, B_FENCE)) w->verdict |= guard;
    return builtin_is(n, B_PLAIN) || builtin_is(n, B_CONVERT) || builtin_is(n, B_VECTOR) || is_work_item_query(n)
               ? all
               : OF_DATA;
}

static influence walk_loop(walker *w, const node *n, influence guard) {
    influence *turns = &w->loops[n->id];
    walk(w, n->start, guard);
    widen(w, turns, walk(w, n->condition, guard | *turns));
    walk(w, n->body, guard | *turns);
    walk(w, n->step, guard | *turns);
    return 0;
}

static influence walk_choice(walker *w, const node *n, influence guard) {
    influence choice = walk(w, n->condition, guard), all = choice;
    for (size_t i = 1; i < n->children.count; i++) all |= walk(w, n->children.at[i], guard | choice);
    return all;
}

static influence walk_jump(walker *w, const node *n, influence guard) {
    function_influences *own = &w->functions[n->owner->id];
    if (n->kind == N_RETURN) widen(w, &own->result, walk_children(w, n, guard) | guard);
    widen(w, n->kind == N_BREAK || n->kind == N_CONTINUE ? &w->loops[n->target->id] : &own->entry, guard);
    return 0;
}

static bool looks_at_addresses(const node *n) {
    if (!n->type || is_pointer(n->type) || n->type->is_bool || !n->children.count) return false;
    if (n->kind == N_BINARY)
        return is_pointer(n->left->type) && (compares(n->op) || n->op == OP_SUBTRACT) && n->op != OP_EQUAL &&
               n->op != OP_UNEQUAL;
    return (n->kind == N_CAST || n->kind == N_IMPLICIT || n->kind == N_REARRANGE) &&
           is_pointer(n->children.at[n->children.count - 1]->type);
}

static influence walk_by_kind(walker *w, const node *n, influence guard) {
    if (changed_lvalue(n)) return walk_change(w, n, guard);
    if (n->op == OP_ADDRESS) return walk_address(w, n->operand, guard);
    if (n->type && is_lvalue(n)) return walk_address(w, n, guard) | (n->type->kind == T_ARRAY ? 0 : of_contents(w, n));
    if (is_loop(n) || n->kind == N_SWITCH) return walk_loop(w, n, guard);
    if (is_choice(n)) return walk_choice(w, n, guard);
    switch (n->kind) {
    case N_DECLARE: widen(w, &w->variables[n->variable->id], walk(w, n->initializer, guard)); return 0;
    case N_CALL: return walk_call(w, n, guard);
    case N_RETURN:
    case N_BREAK:
    case N_CONTINUE:
    case N_GOTO: return walk_jump(w, n, guard);
    case N_ASM: w->verdict |= OF_DATA; return 0;
    default: return walk_children(w, n, guard) | (looks_at_addresses(n) ? OF_ADDRESSES : 0);
    }
}

/* `guard` decides whether, and how often, `n` is evaluated. Returns the influences on its value. */
static influence walk(walker *w, const node *n, influence guard) {
    if (!n || n->unevaluated) return 0;
    influence value = walk_by_kind(w, n, guard);
    if ((n->site && n->site->call) || is_tested(w->p, n)) w->verdict |= guard | value;
    const node *user = n->parent;
    if (is_chooser(w->p, n) ||
        (user && (is_choice(user) || is_loop(user) || user->kind == N_SWITCH) && user->condition == n))
        w->flow |= is_tainted(w->p, n) ? OF_DATA : value;
    return value;
}

influence find_read_only(const program *p) {
    influence all = 0;
    for (size_t i = 0; i < p->kernel->parameters.count && i < LAST_ARGUMENT; i++)
        if (p->objects.at[i]->space == __CK_GLOBAL || p->objects.at[i]->space == __CK_CONSTANT) all |= of_argument(i);
    for (size_t i = 0; i < p->sites.count; i++) {
        if (!site_writes(p->sites.at[i])) continue;
        FOR_MEMBERS(target, &p->sites.at[i]->aliases) all &= target == TARGET_UNKNOWN ? 0 : ~of_argument(target - 1);
    }
    return all;
}

steering find_steering(program *p) {
    walker w = {.p = p,
                .read_only = find_read_only(p),
                .variables = allocate(p, p->variable_count + 1, sizeof(influence)),
                .loops = allocate(p, p->node_count + 1, sizeof(influence)),
                .functions = allocate(p, p->reachable.count, sizeof *w.functions),
                .changed = true};
    for (size_t i = 0; i < p->kernel->parameters.count; i++) {
        const variable *parameter = p->kernel->parameters.at[i];
        if (!is_pointer(parameter->type)) w.variables[parameter->id] = of_argument(i);
    }
    while (w.changed && !(w.verdict & OF_DATA)) {
        w.changed = false;
        for (size_t i = p->reachable.count; i--;) walk(&w, p->reachable.at[i]->body, w.functions[i].entry);
    }
    return (steering){w.verdict, w.flow};
}
