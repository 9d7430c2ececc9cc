#include "frontend/analysis/hazards.h"

#include "frontend/clang/constants.h"
#include "frontend/clang/types.h"

#include <math.h>
#include <string.h>

static const type *scalar_of(const type *t) { return t && t->kind == T_VECTOR ? t->element : t; }
static bool is_integral(const type *t) { return t && scalar_of(t)->kind == T_INTEGER; }
static bool is_floating(const type *t) { return t && scalar_of(t)->kind == T_FLOAT; }

/* A struct's last member may stand for as many elements as the memory has, and a union's for all of the union. */
static bool is_open_ended(program *p, const node *array) {
    if (array->kind != N_MEMBER) return false;
    const type *record = array->arrow ? array->base->type->element : array->base->type;
    member_list members = members_of(p, record);
    return record->is_union || !members.count || is(members.at[members.count - 1].name, array->name);
}

static const site *access_through(const node *n) {
    for (const node *outer; !n->site && (outer = n->parent); n = outer)
        if (outer->kind != N_PAREN && outer->kind != N_IMPLICIT && outer->base != n) return NULL;
    return n->site && !n->site->call ? n->site : NULL;
}

/* A whole variable is the concern of the check for memory. */
static bool find_subscript(program *p, const node *n, hazard *h) {
    const node *array = enclosing_lvalue(n), *access = n;
    if (!array || n->has_unknown_stride || array->kind == N_VARIABLE || array->type->kind != T_ARRAY ||
        !array->type->count || is_open_ended(p, array))
        return false;
    *h = (hazard){CLPAD_SUBSCRIPT, n, text_of(p, array), access_through(n), .count = array->type->count};
    for (access = h->site ? h->site->node : NULL; access && access != n;) access = enclosing_lvalue(access);
    return access;
}

static bool find_conversion(program *p, const node *n, const type *to, hazard *h) {
    static const char *const roundings[][2] = {{"_rte", "rint"}, {"_rtp", "ceil"}, {"_rtn", "floor"}};
    if (scalar_of(to)->is_bool) return false;
    double high = ldexp(1, 8 * (int)scalar_of(to)->size - scalar_of(to)->is_signed);
    *h = (hazard){CLPAD_CONVERSION, n, plain_spelling_of(p, scalar_of(to)), .low = scalar_of(to)->is_signed ? -high : 0,
                  .high = high};
    for (size_t i = 0; n->builtin && i < CLPAD_COUNT_OF(roundings); i++)
        if (strstr(n->name, roundings[i][0])) h->rounding = roundings[i][1];
    return true;
}

static bool find_any(program *p, const node *operand, hazard *h) {
    const node *n = operand->parent;
    if (!n || !n->type || !operand->type) return false;
    if (n->kind == N_INDEX) return operand == n->index && find_subscript(p, n, h);
    bool is_right = (n->kind == N_BINARY || n->kind == N_ASSIGN) && operand == n->right;
    if (is_right && (n->op == OP_DIVIDE || n->op == OP_REMAINDER) && is_integral(n->left->type) &&
        is_integral(operand->type)) {
        *h = (hazard){n->op == OP_DIVIDE ? CLPAD_DIVISOR : CLPAD_MODULUS, n, .name = ""};
        return true;
    }
    bool converts = n->builtin
                        ? clpad_starts_with(n->name, "convert_") && !strstr(n->name, "_sat")
                        : (is_right && n->kind == N_ASSIGN) || ((n->kind == N_IMPLICIT || n->kind == N_CAST) &&
                                                                operand == n->operand && n->type->kind == T_INTEGER);
    return converts && is_floating(operand->type) && is_integral(n->type) && find_conversion(p, n, n->type, h);
}

bool is_harmful(const hazard *h, uint64_t value) { return h->kind == CLPAD_SUBSCRIPT ? value >= h->count : !value; }

/* Whether the compiler must know the value, or knows that it is not needed. */
static bool stays_constant(const node *n) {
    for (; n->parent; n = n->parent) {
        const node *outer = n->parent;
        if ((outer->foldable && is_choice(outer)) || outer->kind == N_DEFINE ||
            (outer->kind == N_CASE && n != outer->statement) ||
            (outer->kind == N_DECLARE &&
             (outer->variable->is_static || outer->variable->type->space == __CK_CONSTANT || n != outer->initializer)))
            return true;
    }
    return false;
}

bool find_hazard(program *p, const node *operand, hazard *found) {
    int64_t integer;
    double real;
    if (operand->unevaluated || !find_any(p, operand, found) || stays_constant(operand)) return false;
    if (found->kind != CLPAD_CONVERSION)
        return constant_value(strip(operand), &integer) ? is_harmful(found, (uint64_t)integer) : !operand->foldable;
    if (found->at->kind == N_ASSIGN || found->rounding || !real_value(operand, &real)) return !found->at->foldable;
    return !(trunc(real) >= found->low && real < found->high);
}
