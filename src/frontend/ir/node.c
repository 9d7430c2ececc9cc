/* Questions about a node of the tree. */
#include "frontend/ir/node.h"

node *strip_parens(const node *n) {
    while (n->kind == N_PAREN) n = n->operand;
    return (node *)n;
}

node *strip(const node *n) {
    while (n->kind == N_PAREN || n->kind == N_IMPLICIT) n = n->operand;
    return (node *)n;
}

bool is_loop(const node *n) { return n->kind == N_WHILE || n->kind == N_DO || n->kind == N_FOR; }

bool is_choice(const node *n) {
    return n->kind == N_IF || n->kind == N_CONDITIONAL || n->op == OP_LOGICAL_AND || n->op == OP_LOGICAL_OR;
}

bool is_step(const node *n) { return n->op == OP_INCREMENT || n->op == OP_DECREMENT; }

bool is_stray_case(const node *n) {
    const node *outer = n->parent;
    while (n->kind == N_CASE && (outer->kind == N_CASE || outer->kind == N_BLOCK)) outer = outer->parent;
    return n->kind == N_CASE && outer != n->target;
}

bool contains(const node *outer, const node *inner) {
    while (inner && inner != outer) inner = inner->parent;
    return inner;
}

node *find_node(const node *n, bool (*matches)(const node *n, const void *wanted), const void *wanted) {
    node *found = matches(n, wanted) ? (node *)n : NULL;
    for (size_t i = 0; !found && i < n->children.count; i++) found = find_node(n->children.at[i], matches, wanted);
    return found;
}

static bool is_of_kind(const node *n, const void *kind) { return n->kind == *(const node_kind *)kind; }

bool has_kind(const node *n, node_kind kind) { return find_node(n, is_of_kind, &kind); }

static bool names(const node *n, const void *v) { return n->variable == v; }

bool mentions(const node *n, const variable *v) { return find_node(n, names, v); }

node *changed_lvalue(const node *n) { return n->kind == N_ASSIGN || is_step(n) ? strip_parens(n->left) : NULL; }

node *arm_of(const node *n, bool if_true) { return if_true ? n->then : n->otherwise; }

node *user_of(const node *n) {
    do n = n->parent;
    while (n->kind == N_PAREN || n->kind == N_IMPLICIT);
    return (node *)n;
}

bool is_discarded(const node *n) {
    const node *user = n->parent;
    bool is_last = user->children.at[user->children.count - 1] == n;
    switch (user->kind) {
    case N_BLOCK:
        return !is_last || !user->parent || user->parent->kind != N_STATEMENT_VALUE || is_discarded(user->parent);
    case N_CAST:
    case N_IMPLICIT:
    case N_PAREN: return user->type->kind == T_VOID || is_discarded(user);
    case N_BINARY: return user->op == OP_COMMA && (!is_last || is_discarded(user));
    case N_CONDITIONAL: return user->condition != n && is_discarded(user);
    case N_LABEL:
    case N_CASE: return true;
    default: return (user->kind == N_IF || user->kind == N_SWITCH || is_loop(user)) && user->condition != n;
    }
}

const node *enclosing_loop(const node *n) {
    do n = n->parent;
    while (n && !is_loop(n));
    return (node *)n;
}

bool is_lvalue(const node *n) {
    n = strip_parens(n);
    if (n->kind == N_MEMBER || n->kind == N_LANES || n->kind == N_INDEX)
        return is_pointer(n->base->type) || is_lvalue(n->base);
    return n->kind == N_VARIABLE || n->op == OP_DEREFERENCE;
}

node *decayed_array(const node *n) {
    n = strip(n);
    return n->type && n->type->kind == T_ARRAY ? (node *)n : NULL;
}

node *enclosing_lvalue(const node *n) {
    n = strip_parens(n);
    if (n->kind != N_MEMBER && n->kind != N_LANES && n->kind != N_INDEX) return NULL;
    if (!is_pointer(n->base->type)) return strip_parens(n->base);
    node *array = n->kind == N_INDEX ? decayed_array(n->base) : NULL;
    return array && is_lvalue(array) ? array : NULL;
}

variable *root_variable(const node *n) {
    while (enclosing_lvalue(n)) n = enclosing_lvalue(n);
    return strip_parens(n)->variable;
}

const char *text_of(program *p, const node *n) {
    return copy_text(p, n->owner->unit->text + n->begin, n->end - n->begin);
}
