/* Questions about a node of the tree. */
#include "frontend/tree.h"

#include "frontend/types.h"

node *strip_parens(node *n) {
    while (n->kind == N_PAREN) n = n->operands[0];
    return n;
}

node *strip(node *n) {
    while (n->kind == N_PAREN || n->kind == N_IMPLICIT) n = n->operands[0];
    return n;
}

bool is_loop(const node *n) { return n->kind == N_WHILE || n->kind == N_DO || n->kind == N_FOR; }

bool is_choice(const node *n) {
    return n->kind == N_IF || n->kind == N_CONDITIONAL ||
           (n->kind == N_BINARY && (is(n->name, "&&") || is(n->name, "||")));
}

bool is_step(const node *n) {
    return (n->kind == N_PREFIX || n->kind == N_POSTFIX) && (is(n->name, "++") || is(n->name, "--"));
}

bool is_prefix(const node *n, const char *op) { return n->kind == N_PREFIX && is(n->name, op); }

bool contains(const node *outer, const node *inner) {
    while (inner && inner != outer) inner = inner->parent;
    return inner;
}

bool has_kind(const node *n, node_kind kind) {
    for (size_t i = 0; i < n->children.count; i++)
        if (has_kind(n->children.at[i], kind)) return true;
    return n->kind == kind;
}

bool mentions(const node *n, const variable *v) {
    for (size_t i = 0; i < n->children.count; i++)
        if (mentions(n->children.at[i], v)) return true;
    return n->variable == v;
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
    case N_BINARY: return is(user->name, ",") && (!is_last || is_discarded(user));
    case N_CONDITIONAL: return user->operands[0] != n && is_discarded(user);
    case N_LABEL:
    case N_CASE: return true;
    default: return (user->kind == N_IF || user->kind == N_SWITCH || is_loop(user)) && user->operands[0] != n;
    }
}

const node *enclosing_loop(const node *n) {
    do n = n->parent;
    while (n && !is_loop(n));
    return n;
}

bool is_lvalue(node *n) {
    n = strip_parens(n);
    if (n->kind == N_MEMBER || n->kind == N_LANES || n->kind == N_INDEX)
        return is_pointer(n->operands[0]->type) || is_lvalue(n->operands[0]);
    return n->kind == N_VARIABLE || is_prefix(n, "*");
}

node *decayed_array(node *n) {
    n = strip(n);
    return n->type && n->type->kind == T_ARRAY ? n : NULL;
}

node *enclosing_lvalue(node *n) {
    n = strip_parens(n);
    if (n->kind != N_MEMBER && n->kind != N_LANES && n->kind != N_INDEX) return NULL;
    if (!is_pointer(n->operands[0]->type)) return strip_parens(n->operands[0]);
    node *array = n->kind == N_INDEX ? decayed_array(n->operands[0]) : NULL;
    return array && is_lvalue(array) ? array : NULL;
}

variable *root_variable(node *n) {
    while (enclosing_lvalue(n)) n = enclosing_lvalue(n);
    return strip_parens(n)->variable;
}

bool constant_value(const node *n, int64_t *value) {
    if (!n->foldable || !n->type || n->type->kind != T_INTEGER) return false;
    CXEvalResult result = clang_Cursor_Evaluate(n->cursor);
    if (!result) return false;
    bool is_integer = clang_EvalResult_getKind(result) == CXEval_Int;
    if (is_integer)
        *value = clang_EvalResult_isUnsignedInt(result) ? (int64_t)clang_EvalResult_getAsUnsigned(result)
                                                        : clang_EvalResult_getAsLongLong(result);
    clang_EvalResult_dispose(result);
    return is_integer;
}

bool is_null_pointer(node *n) {
    for (n = strip(n); n->kind == N_CAST;) n = strip(n->operands[0]);
    int64_t value;
    return n->kind == N_CONSTANT && is_pointer(n->type) ? true : constant_value(n, &value) && !value;
}

const char *text_of(program *p, const node *n) {
    return copy_text(p, n->owner->unit->text + n->begin, n->end - n->begin);
}
