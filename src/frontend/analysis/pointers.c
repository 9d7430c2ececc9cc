/* Finds the objects that each access may touch, without regard to the order of statements or to who calls whom.
 * Bounds do not depend on this, as they travel with each pointer at run time; it decides what needs shadow memory
 * and table lookups, and which objects the kernel may be aligning by hand. */
#include "frontend/analysis/pointers.h"

#include "frontend/analysis/objects.h"
#include "frontend/analysis/sites.h"
#include "frontend/clang/constants.h"
#include "frontend/clang/types.h"
#include "frontend/ir/builtins.h"

static bool is_address(const node *n) { return n->type && (n->type->kind == T_POINTER || n->type->kind == T_ARRAY); }

static origin from_operand(node *n) { return (origin){.kind = FROM_OPERAND, .operand = n}; }

static origin address_origin(const node *lvalue) {
    lvalue = strip_parens(lvalue);
    if (!is_lvalue(lvalue)) return (origin){.kind = FROM_LITERAL, .operand = (node *)lvalue};
    while (enclosing_lvalue(lvalue)) lvalue = enclosing_lvalue(lvalue);
    if (lvalue->kind == N_VARIABLE) return (origin){.kind = FROM_VARIABLE, .variable = lvalue->variable};
    return from_operand(lvalue->base);
}

static origin value_origin(const node *lvalue) {
    variable *v = strip_parens(lvalue)->variable;
    return is_traced(v) ? (origin){.kind = FROM_POINTER, .variable = v} : (origin){.kind = FROM_MEMORY};
}

origin origin_of(const node *n) {
    if (is_null_pointer(n)) return (origin){.kind = FROM_NULL};
    if (n->kind == N_PAREN) return from_operand(n->operand);
    if (n->type->kind == T_ARRAY) return address_origin(n);
    if (n->op == OP_ADDRESS) return address_origin(n->operand);
    if (is_lvalue(n)) return value_origin(n);
    if (is_step(n)) return value_origin(n->operand);
    switch (n->kind) {
    case N_IMPLICIT:
    case N_CAST:
    case N_INITIALIZERS:
        if (!n->operand) return (origin){.kind = FROM_NULL};
        if (is_address(n->operand)) return from_operand(n->operand);
        break;
    case N_BINARY: return from_operand(n->op == OP_COMMA || !is_address(n->left) ? n->right : n->left);
    case N_ASSIGN: return value_origin(n->left);
    case N_CONDITIONAL: return (origin){.kind = FROM_EITHER};
    case N_CALL:
        if (n->callee) return (origin){.kind = FROM_CALL};
        if (builtin_is(n, B_CONVERT)) return from_operand(n->children.at[0]);
        if (builtin_is(n, B_ARRAY) || builtin_is(n, B_GROUP_MEMORY))
            return (origin){.kind = FROM_MARK, .operand = n->children.at[0]};
        break;
    default: break;
    }
    return (origin){.kind = FROM_MEMORY};
}

static bool becomes_integer(const node *n) {
    const node *parent = n->parent;
    return (parent->kind == N_CAST || parent->kind == N_IMPLICIT) && parent->type->kind == T_INTEGER &&
           parent->type->size > 1;
}

bool is_put_away(const node *n) {
    if (!is_pointer(n->type) || n->unevaluated || is_null_pointer(n)) return false;
    if (n->kind == N_INITIALIZERS) return false;
    const node *parent = n->parent;
    while (parent->kind == N_INITIALIZERS && is_pointer(parent->type)) parent = parent->parent;
    switch (parent->kind) {
    case N_ASSIGN:
        return parent->op == OP_ASSIGN && parent->right == n && value_origin(parent->left).kind == FROM_MEMORY;
    case N_DECLARE: return !is_traced(parent->variable);
    case N_INITIALIZERS:
    case N_DESIGNATED:
    case N_COMPOUND_LITERAL:
    case N_SELECTION:
    case N_REARRANGE: return true;
    case N_BLOCK:
        return parent->parent && parent->parent->kind == N_STATEMENT_VALUE && is_pointer(parent->parent->type) &&
               parent->children.at[parent->children.count - 1] == n;
    default: return becomes_integer(n);
    }
}

/* The objects that each may point into so far. */
typedef struct {
    set *variables, *results; /* by id: of traced pointers, and of what functions return */
    set escaping, by_address; /* of pointers that are put away, and of those that become integers */
} knowledge;

static bool add_targets(program *p, const knowledge *k, node *n, set *targets) {
    origin from = origin_of(n);
    switch (from.kind) {
    case FROM_NULL: return false;
    case FROM_OPERAND: return add_targets(p, k, from.operand, targets);
    case FROM_EITHER: {
        bool changed = add_targets(p, k, n->children.at[n->children.count - 2], targets);
        return add_targets(p, k, n->children.at[n->children.count - 1], targets) || changed;
    }
    case FROM_POINTER: return set_unite(p, targets, &k->variables[from.variable->id]);
    case FROM_VARIABLE: return set_add(p, targets, object_of(p, from.variable)->id + 1);
    case FROM_LITERAL: return set_add(p, targets, object_of_node(p, from.operand)->id + 1);
    case FROM_CALL: return set_unite(p, targets, &k->results[n->callee->id]);
    case FROM_MARK: {
        object *carved = object_of_node(p, n);
        bool changed = add_targets(p, k, from.operand, &carved->parents);
        return set_add(p, targets, carved->id + 1) || changed;
    }
    default: return set_add(p, targets, TARGET_UNKNOWN);
    }
}

typedef struct {
    node *value;
    set *into;
} flow;

typedef LIST(flow) flow_list;

static void list_flows(program *p, knowledge *k, node *n, flow_list *flows) {
    if (n->site && n->site->pointer) PUSH(p, *flows, (flow){n->site->pointer, &n->site->targets});
    if (n->site && n->site->root) set_add(p, &n->site->targets, n->site->root->object->id + 1);
    if (is_put_away(n)) PUSH(p, *flows, (flow){n, &k->escaping});
    if (!is_pointer(n->type)) return;
    node *parent = n->parent;
    variable *assigned = parent->kind == N_ASSIGN && parent->right == n ? strip_parens(parent->left)->variable : NULL;
    if (parent->kind == N_DECLARE) assigned = parent->variable;
    if (assigned && is_traced(assigned)) PUSH(p, *flows, (flow){n, &k->variables[assigned->id]});
    if (parent->kind == N_RETURN) PUSH(p, *flows, (flow){n, &k->results[n->owner->id]});
    if (becomes_integer(n)) PUSH(p, *flows, (flow){n, &k->by_address});
    for (size_t i = 0; parent->callee && i < parent->children.count && i < parent->callee->parameters.count; i++) {
        variable *parameter = parent->callee->parameters.at[i];
        if (parent->children.at[i] == n)
            PUSH(p, *flows, (flow){n, is_traced(parameter) ? &k->variables[parameter->id] : &k->escaping});
    }
}

static void add_ancestors(program *p, set *objects) {
    for (bool changed = true; changed;) {
        changed = false;
        FOR_MEMBERS(target, objects)
        if (target != TARGET_UNKNOWN) changed |= set_unite(p, objects, &target_object(p, target)->parents);
    }
}

static void add_escaping(program *p, set *targets, const set *escaping, unsigned space) {
    if (!set_has(targets, TARGET_UNKNOWN)) return;
    FOR_MEMBERS(target, escaping)
    if (target != TARGET_UNKNOWN && (space == __CK_GENERIC || target_object(p, target)->space == space))
        set_add(p, targets, target);
}

static bool shares_pointers(program *p) {
    for (size_t i = 0; i < p->sites.count; i++) {
        const site *s = p->sites.at[i];
        if (site_writes(s) && s->space != __CK_PRIVATE && holds_pointer(p, s->type)) return true;
    }
    return false;
}

void trace_pointers(program *p) {
    knowledge *k = NEW(p, knowledge);
    k->variables = allocate(p, p->variable_count, sizeof(set));
    k->results = allocate(p, p->reachable.count, sizeof(set));
    for (size_t i = 0; i < p->kernel->parameters.count; i++) {
        variable *parameter = p->kernel->parameters.at[i];
        if (is_pointer(parameter->type))
            set_add(p, is_traced(parameter) ? &k->variables[parameter->id] : &k->escaping, i + 1);
    }
    flow_list flows = {0};
    for (size_t i = p->reachable.count; i--;)
        for (size_t at = 0; at < p->reachable.at[i]->nodes.count; at++)
            list_flows(p, k, p->reachable.at[i]->nodes.at[at], &flows);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < flows.count; i++) changed |= add_targets(p, k, flows.at[i].value, flows.at[i].into);
    }

    add_escaping(p, &k->by_address, &k->escaping, __CK_GENERIC);
    set listed = {0};
    set_unite(p, &listed, &k->escaping);
    add_ancestors(p, &listed);
    bool shared = shares_pointers(p);
    for (size_t i = 0; i < p->objects.count; i++) {
        object *o = p->objects.at[i];
        o->by_address |= set_has(&k->by_address, i + 1);
        o->escapes = set_has(&listed, i + 1);
        o->published =
            set_has(&k->escaping, i + 1) && ((shared && o->space != __CK_PRIVATE) || set_has(&k->by_address, i + 1));
        p->keeps_global |= set_has(&k->escaping, i + 1) && o->space == __CK_GLOBAL;
    }
    for (size_t i = 0; i < p->sites.count; i++) {
        site *s = p->sites.at[i];
        p->recalls |= set_has(&s->targets, TARGET_UNKNOWN);
        add_escaping(p, &s->targets, &k->escaping, s->space);
        set_unite(p, &s->aliases, &s->targets);
        add_ancestors(p, &s->aliases);
    }
}
