/* Arithmetic on the low bits that are known. They survive overflow and narrowing, and are all that alignment needs. */
#include "frontend/lint/values.h"

static uint64_t low_mask(unsigned count) { return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1; }

static unsigned least(unsigned a, unsigned b) { return a < b ? a : b; }

value constant(uint64_t bits) { return (value){.known = 64, .bits = bits}; }

bool is_constant(value v) { return v.known == 64 && !v.object; }

value mixture(value a, value b) {
    return (value){.varies = a.varies || b.varies, .per_item = a.per_item || b.per_item};
}

static value partly(value a, value b, unsigned known, uint64_t bits) {
    if (known >= 64) return constant(bits);
    value result = mixture(a, b);
    result.known = known;
    result.bits = bits & low_mask(known);
    return result;
}

static unsigned low_zeros(value v) { return least(v.known, v.bits ? (unsigned)__builtin_ctzll(v.bits) : 64); }

static value multiply(value a, value b) {
    return partly(a, b, least(a.known + low_zeros(b), b.known + low_zeros(a)), a.bits * b.bits);
}

value convert(value v, const type *t) {
    if (t->kind != T_INTEGER || v.object) return mixture(v, v);
    unsigned width = 8 * (unsigned)t->size;
    if (t->is_bool) return is_constant(v) ? constant(v.bits != 0) : mixture(v, v);
    if (!is_constant(v)) return partly(v, v, least(v.known, width - 1), v.bits);
    bool negative = t->is_signed && v.bits >> (width - 1) & 1;
    return constant(negative ? v.bits | ~low_mask(width) : v.bits & low_mask(width));
}

static value operate_on_constants(operator_kind op, uint64_t a, uint64_t b, const type *t) {
    int order = t->is_signed ? ((int64_t)a > (int64_t)b) - ((int64_t)a < (int64_t)b) : (a > b) - (a < b);
    bool divisible = b && (int64_t)a >= 0 && (int64_t)b > 0;
    if (op == OP_DIVIDE || op == OP_REMAINDER)
        return divisible ? constant(op == OP_DIVIDE ? a / b : a % b) : (value){0};
    if (op == OP_SHIFT_RIGHT) return (int64_t)a >= 0 ? constant(a >> b % (8 * t->size)) : (value){0};
    if (op == OP_UNEQUAL) return constant(order != 0);
    if (!order) return constant(op == OP_EQUAL || op == OP_AT_MOST || op == OP_AT_LEAST);
    return constant(order < 0 ? op == OP_LESS || op == OP_AT_MOST : op == OP_GREATER || op == OP_AT_LEAST);
}

value operate(operator_kind op, value a, value b, const type *t) {
    if (t->kind != T_INTEGER || a.object || b.object) return mixture(a, b);
    unsigned known = least(a.known, b.known);
    if (op == OP_ADD) return partly(a, b, known, a.bits + b.bits);
    if (op == OP_SUBTRACT) return partly(a, b, known, a.bits - b.bits);
    if (op == OP_MULTIPLY) return multiply(a, b);
    if (op == OP_OR) return partly(a, b, known, a.bits | b.bits);
    if (op == OP_XOR) return partly(a, b, known, a.bits ^ b.bits);
    if (op == OP_AND) {
        unsigned zeros = low_zeros(a) > low_zeros(b) ? low_zeros(a) : low_zeros(b);
        return partly(a, b, zeros > known ? zeros : known, a.bits & b.bits);
    }
    if (op == OP_SHIFT_LEFT)
        return is_constant(b) ? multiply(a, constant(UINT64_C(1) << b.bits % (8 * t->size))) : mixture(a, b);
    return known == 64 ? operate_on_constants(op, a.bits, b.bits, t) : mixture(a, b);
}

value advance(value pointer, value count, int64_t size) {
    value step = multiply(count, constant((uint64_t)size));
    value result = partly(pointer, step, least(pointer.known, step.known), pointer.bits + step.bits);
    result.object = pointer.object;
    result.varies = pointer.varies || step.varies;
    result.per_item = pointer.per_item || step.per_item;
    return result;
}
