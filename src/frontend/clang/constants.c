#include "frontend/clang/constants.h"

#include "frontend/clang/cursor.h"

bool constant_value(const node *n, int64_t *value) {
    return n->foldable && n->type && n->type->kind == T_INTEGER && evaluate_integer(n->cursor->clang, value);
}

bool initial_value(const variable *v, int64_t *value) { return evaluate_integer(v->cursor->clang, value); }

static bool is_variable(const node *n, const void *unused) {
    (void)unused;
    return n->kind == N_VARIABLE && !n->variable->type->is_const;
}

bool real_value(const node *n, double *value) {
    if (!n->pure || !n->type || n->type->kind != T_FLOAT || find_node(n, is_variable, NULL)) return false;
    CXEvalResult result = clang_Cursor_Evaluate(n->cursor->clang);
    bool is_real = result && clang_EvalResult_getKind(result) == CXEval_Float;
    if (is_real) *value = clang_EvalResult_getAsDouble(result);
    if (result) clang_EvalResult_dispose(result);
    return is_real;
}

bool sampler_value(program *p, const node *n, int64_t *value) {
    for (CXCursor part = n->cursor->clang; !evaluate_integer(part, value);) {
        cursor_list inner = children_of(p, part);
        if (inner.count != 1) return false;
        part = inner.at[0];
    }
    return true;
}

bool is_null_pointer(const node *n) {
    for (n = strip(n); n->kind == N_CAST;) n = strip(n->operand);
    int64_t value;
    return n->kind == N_CONSTANT && is_pointer(n->type) ? true : constant_value(n, &value) && !value;
}
