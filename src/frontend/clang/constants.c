#include "frontend/clang/constants.h"

#include "frontend/clang/cursor.h"

bool constant_value(const node *n, int64_t *value) {
    return n->foldable && n->type && n->type->kind == T_INTEGER && evaluate_integer(n->cursor->clang, value);
}

bool initial_value(const variable *v, int64_t *value) { return evaluate_integer(v->cursor->clang, value); }

bool is_null_pointer(const node *n) {
    for (n = strip(n); n->kind == N_CAST;) n = strip(n->operand);
    int64_t value;
    return n->kind == N_CONSTANT && is_pointer(n->type) ? true : constant_value(n, &value) && !value;
}
