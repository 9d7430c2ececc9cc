/* Walks a kernel as it would run, into each call with that call's arguments, and past branches that constants rule
 * out. A variable that is never assigned keeps the value that it was declared with; nothing is assumed of others. */
#include "frontend/lint/walk.h"

#include "frontend/analysis/objects.h"
#include "frontend/analysis/sites.h"
#include "frontend/analysis/uniformity.h"
#include "frontend/clang/constants.h"
#include "frontend/ir/builtins.h"
#include "frontend/lint/rules.h"

/* After this many nodes, a function is entered only if it never has been. */
enum { BUDGET = 4000000 };

typedef struct {
    program *p;
    json_t *findings;
    value *variables;
    bool *entered; /* functions, by id */
    size_t steps;
    reach left; /* what jumps that only some work-items took do to all that follows */
    bool dead;
    value returned;
    unsigned returns;
    LIST(const variable *) renewed; /* these had a work-item's own value, and have since been given a common one */
} walker;

static value walk(walker *w, node *n, reach how);

static reach join(reach a, reach b) {
    return (reach){a.split ? a.split : b.split, a.varies || b.varies, a.doubtful || b.doubtful};
}

static reach under(reach how, const node *branch, value condition) {
    return join(how, (reach){condition.per_item ? branch : NULL, condition.varies, false});
}

static value start_of(const object *o) { return (value){.object = o, .known = 64}; }

static value read_variable(walker *w, const variable *v) {
    value held = w->variables[v->id];
    if (!v->assigned && !v->addressed) return held;
    return (value){.varies = w->p->uniformity->varying[v->id] || v->addressed || held.varies,
                   .per_item = held.per_item};
}

static void renew(walker *w, const variable *v) {
    if (!v || !w->variables[v->id].per_item) return;
    w->variables[v->id].per_item = false;
    PUSH(w->p, w->renewed, v);
}

/* Walks what may not run. Those who pass it by keep the values that they had. */
static value walk_optional(walker *w, node *n, reach how) {
    size_t before = w->renewed.count;
    value result = walk(w, n, how);
    while (w->renewed.count > before) w->variables[w->renewed.at[--w->renewed.count]->id].per_item = true;
    return result;
}

static value walk_address(walker *w, node *n, reach how) {
    n = strip_parens(n);
    if (n->kind == N_VARIABLE) return n->variable->object ? start_of(n->variable->object) : (value){0};
    if (!is_lvalue(n)) return walk(w, n->operand, how), (value){0};
    node *outer = enclosing_lvalue(n);
    value base = outer ? walk_address(w, outer, how) : walk(w, n->base, how);
    value index = n->kind == N_INDEX ? walk(w, n->index, how) : constant(0);
    if (n->has_unknown_stride && n->type->kind == T_ARRAY)
        return advance(base, mixture(index, index), (int64_t)n->type->align);
    if (n->kind == N_INDEX) return advance(base, index, (int64_t)n->type->size);
    return advance(base, constant(n->offset), 1);
}

static value walk_lvalue(walker *w, node *n, reach how, const value *stored) {
    n = strip_parens(n);
    value address = walk_address(w, n, how);
    if (n->site) lint_access(w->p, w->findings, n->site, address, stored, join(how, w->left));
    const variable *v = root_variable(n);
    if (v && v->type->space != __CK_LOCAL && !v->is_static) {
        if (stored) w->variables[v->id].per_item |= stored->per_item;
        return n->kind == N_VARIABLE ? read_variable(w, v) : mixture(read_variable(w, v), address);
    }
    value contents = mixture(address, address);
    contents.varies |= n->type->space != __CK_CONSTANT && !n->type->is_const;
    return contents;
}

static void walk_function(walker *w, node *call, const value *arguments, reach how, value *result) {
    function *f = call->callee;
    if (w->steps > BUDGET && w->entered[f->id]) return;
    w->entered[f->id] = true;
    for (size_t i = 0; i < f->parameters.count && i < call->children.count; i++)
        w->variables[f->parameters.at[i]->id] = arguments[i];
    walker outer = *w;
    w->returns = 0;
    walk(w, f->body, how);
    if (w->returns == 1) *result = w->returned;
    outer.steps = w->steps;
    outer.renewed = w->renewed;
    *w = outer;
}

static bool calls(node *n, const char *name) { return strip(n)->builtin && is(strip(n)->name, name); }

static value walk_call(walker *w, node *n, reach how) {
    value *arguments = allocate(w->p, n->children.count + 1, sizeof *arguments), result = {0};
    for (size_t i = 0; i < n->children.count; i++)
        result = mixture(result, arguments[i] = walk(w, n->children.at[i], how));
    if (n->callee) {
        result.varies |= uniformity_of(w->p, n->callee)->returns_varying;
        walk_function(w, n, arguments, how, &result);
        return result;
    }
    for (size_t i = 0; i < n->children.count; i++) {
        const site *s = n->children.at[i]->site;
        if (!s || s->call != n) continue;
        value address = arguments[i];
        if (builtin_is(n, B_VECTOR)) address = advance(address, arguments[i - 1], (int64_t)vector_step(s));
        lint_access(w->p, w->findings, s, address, NULL, join(how, w->left));
    }
    if (builtin_syncs(n->builtin)) lint_barrier(w->p, w->findings, n, join(how, w->left));
    if (builtin_is(n, B_COLLECTIVE) || builtin_syncs_lanes(n->builtin)) return (value){.varies = true};
    result.per_item |= is(n->name, "get_local_id") || is(n->name, "get_global_id") ||
                       is(n->name, "get_local_linear_id") || is(n->name, "get_global_linear_id") ||
                       is(n->name, "get_sub_group_local_id");
    result.varies |= !builtin_is(n, B_PLAIN);
    return result;
}

/* An `if`, `?:`, `&&` or `||`. */
static value walk_choice(walker *w, node *n, reach how) {
    value condition = walk(w, n->condition, how), result = mixture(condition, condition);
    bool on_false = n->op == OP_LOGICAL_OR || (n->kind == N_CONDITIONAL && n->children.count == 2), all_dead = true;
    node *arms[2] = {on_false ? n->right : n->otherwise, on_false ? NULL : n->then};
    for (int taken = 0; taken < 2; taken++) {
        if (is_constant(condition) && (condition.bits != 0) != taken) continue;
        w->dead = false;
        value arm = !arms[taken]             ? condition
                    : is_constant(condition) ? walk(w, arms[taken], how)
                                             : walk_optional(w, arms[taken], under(how, n, condition));
        all_dead &= w->dead;
        if (n->kind == N_BINARY && is_constant(arm)) arm = constant(arm.bits != 0);
        result = is_constant(condition) ? arm : mixture(result, arm);
    }
    w->dead = all_dead;
    return result;
}

static value walk_binary(walker *w, node *n, reach how) {
    node *left = n->left, *right = n->right;
    value a = walk(w, left, how), b = walk(w, right, how);
    if (n->op == OP_COMMA) return b;
    /* The group's number, and its first id, by another road. */
    if (calls(left, "get_global_id") &&
        (n->op == OP_DIVIDE ? calls(right, "get_local_size") : n->op == OP_SUBTRACT && calls(right, "get_local_id")))
        return (value){0};
    if (!n->type || !left->type) return mixture(a, b);
    if (!is_pointer(n->type)) return convert(operate(n->op, a, b, left->type), n->type);
    int64_t size = n->type->element->size ? (int64_t)n->type->element->size : 1;
    return is_pointer(left->type) ? advance(a, b, n->op == OP_SUBTRACT ? -size : size) : advance(b, a, size);
}

static value walk_prefix(walker *w, node *n, reach how) {
    if (n->op == OP_ADDRESS) return walk_address(w, n->operand, how);
    value a = walk(w, n->operand, how);
    if (n->op == OP_NOT) return is_constant(a) ? constant(!a.bits) : mixture(a, a);
    operator_kind op = n->op == OP_COMPLEMENT ? OP_XOR : n->op == OP_NEGATE ? OP_SUBTRACT : OP_ADD;
    return convert(operate(op, constant(op == OP_XOR ? UINT64_MAX : 0), a, n->type), n->type);
}

static void walk_loop(walker *w, node *n, reach how) {
    walk(w, n->start, how);
    value condition = n->condition ? walk(w, n->condition, how) : constant(1);
    reach before = w->left, inside = under(how, n, condition);
    inside.doubtful |= n->kind == N_SWITCH && is_constant(condition);
    if (!is_constant(condition) || condition.bits || n->kind == N_DO || n->kind == N_SWITCH) {
        (n->kind == N_DO ? walk : walk_optional)(w, n->body, inside);
        w->dead = false;
        walk_optional(w, n->step, inside);
        /* Those who break out in one turn are missed at the barriers of the next. */
        if (w->left.split && !before.split && is_loop(n) && n->syncs) walk_optional(w, n->body, inside);
    }
    if (!has_kind(n, N_RETURN) && !(n->kind == N_SWITCH && has_kind(n, N_CONTINUE))) w->left = before;
    w->dead = false;
}

static value walk_jump(walker *w, node *n, reach how) {
    if (n->kind == N_RETURN) {
        w->returned = walk(w, n->operand, how);
        w->returns++;
    }
    /* Where a goto lands is not followed, so it is no ground for a warning. */
    w->left = join(w->left, (reach){n->kind == N_GOTO ? NULL : how.split, how.varies, false});
    w->dead = true;
    return (value){0};
}

static value walk_parts(walker *w, node *n, reach how) {
    value all = {0};
    for (size_t i = 0; i < n->children.count; i++) {
        node *child = n->children.at[i];
        if (w->dead && !child->has_label) continue;
        w->dead = false;
        all = mixture(all, walk(w, child, how));
    }
    return all;
}

static value walk_construct(walker *w, node *n, reach how) {
    int64_t number;
    if (constant_value(n, &number)) {
        for (size_t i = 0; !is_choice(n) && i < n->children.count; i++) walk(w, n->children.at[i], how);
        return constant((uint64_t)number);
    }
    if (n->type && n->type->kind == T_ARRAY && is_lvalue(n)) return walk_address(w, n, how);
    if (n->type && is_lvalue(n)) return walk_lvalue(w, n, how, NULL);
    if (n->kind == N_ASSIGN || is_step(n)) {
        value stored = n->kind == N_ASSIGN ? walk(w, n->right, how) : (value){0};
        if (n->op == OP_ASSIGN) renew(w, strip_parens(n->left)->variable);
        return mixture(stored, walk_lvalue(w, n->left, how, &stored));
    }
    if (is_choice(n)) return walk_choice(w, n, how);
    switch (n->kind) {
    case N_PAREN: return walk(w, n->operand, how);
    case N_IMPLICIT:
    case N_CAST: {
        value v = walk(w, n->operand, how);
        return is_pointer(n->type) && v.object ? v : convert(v, n->type);
    }
    case N_PREFIX: return walk_prefix(w, n, how);
    case N_BINARY: return walk_binary(w, n, how);
    case N_CALL: return walk_call(w, n, how);
    case N_DECLARE: return w->variables[n->variable->id] = walk(w, n->initializer, how);
    case N_WHILE:
    case N_DO:
    case N_FOR:
    case N_SWITCH: walk_loop(w, n, how); return (value){0};
    case N_RETURN:
    case N_BREAK:
    case N_CONTINUE:
    case N_GOTO: return walk_jump(w, n, how);
    default: return walk_parts(w, n, how);
    }
}

static value walk(walker *w, node *n, reach how) {
    if (!n || n->unevaluated) return (value){0};
    w->steps++;
    value known = walk_construct(w, n, how);
    if (!how.doubtful) lint_operand(w->p, w->findings, n, known);
    return known;
}

void lint_kernel(program *p, json_t *findings) {
    walker w = {.p = p,
                .findings = findings,
                .variables = allocate(p, p->variable_count + 1, sizeof *w.variables),
                .entered = allocate(p, p->reachable.count, sizeof(bool))};
    for (size_t i = 0; i < p->kernel->parameters.count; i++)
        if (p->objects.at[i]->space) w.variables[p->kernel->parameters.at[i]->id] = start_of(p->objects.at[i]);
    walk(&w, p->kernel->body, (reach){0});
    lint_unset_variables(p, findings);
}
