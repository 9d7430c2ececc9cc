#include "frontend/clang/constants.h"

#include "frontend/clang/cursor.h"

bool constant_value(const node *n, int64_t *value) {
    return n->foldable && n->type && n->type->kind == T_INTEGER && evaluate_integer(n->cursor->clang, value);
}

bool initial_value(const variable *v, int64_t *value) { return evaluate_integer(v->cursor->clang, value); }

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
