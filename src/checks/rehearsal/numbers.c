#include "checks/rehearsal/numbers.h"

typedef __int128 wide;

#define FARTHEST ((wide)1 << 48)

static bool is_integer(const type *t) { return t && t->kind == T_INTEGER && t->size && t->size <= sizeof(int64_t); }

static wide value_of(int64_t bits, const type *t) { return t->is_signed ? (wide)bits : (wide)(uint64_t)bits; }

number as_type(number value, const type *t) {
    if (is_pointer(t) && value.object) return value;
    if (!is_integer(t) || !value.is_known || value.object) return (number){0};
    unsigned spare = 64 - 8 * (unsigned)t->size;
    uint64_t raised = (uint64_t)value.bits << spare;
    value.bits = t->is_bool ? value.bits != 0 : t->is_signed ? (int64_t)raised >> spare : (int64_t)(raised >> spare);
    return value;
}

static type promoted(const type *t) {
    return (type){.kind = T_INTEGER, .size = t->size < 4 ? 4 : t->size, .is_signed = t->size < 4 || t->is_signed};
}

static type common_type(const type *left, const type *right) {
    type a = promoted(left), b = promoted(right);
    if (a.size == b.size) a.is_signed &= b.is_signed;
    return a.size >= b.size ? a : b;
}

static bool compare(operator_kind op, wide a, wide b) {
    switch (op) {
    case OP_LESS: return a < b;
    case OP_GREATER: return a > b;
    case OP_AT_MOST: return a <= b;
    case OP_AT_LEAST: return a >= b;
    default: return (a == b) == (op == OP_EQUAL);
    }
}

static number on_integers(operator_kind op, wide a, wide b, const type *t) {
    if (compares(op)) return known(compare(op, a, b));
    if ((op == OP_DIVIDE || op == OP_REMAINDER) && (!b || (t->is_signed && b == -1))) return (number){0};
    unsigned shift = (unsigned)b & (8 * (unsigned)t->size - 1);
    wide exact;
    switch (op) {
    case OP_ADD: exact = a + b; break;
    case OP_SUBTRACT: exact = a - b; break;
    case OP_MULTIPLY: exact = (wide)((unsigned __int128)a * (unsigned __int128)b); break;
    case OP_DIVIDE: exact = a / b; break;
    case OP_REMAINDER: exact = a % b; break;
    case OP_SHIFT_LEFT: exact = (wide)((unsigned __int128)a << shift); break;
    case OP_SHIFT_RIGHT: exact = a >> shift; break;
    case OP_AND: exact = a & b; break;
    case OP_OR: exact = a | b; break;
    case OP_XOR: exact = a ^ b; break;
    default: return (number){0};
    }
    number result = as_type(known((int64_t)exact), t);
    return t->is_signed && result.bits != exact ? (number){0} : result;
}

number advanced(number pointer, number count, const type *count_type, int64_t bytes) {
    number vague = {.object = pointer.object};
    if (!pointer.object || !pointer.is_known || !count.is_known || !is_integer(count_type)) return vague;
    /* A size_t may have wrapped below zero. */
    wide offset = pointer.bits + (wide)count.bits * bytes;
    if (offset < -FARTHEST || offset > FARTHEST) return vague;
    return (number){true, (int64_t)offset, pointer.object, pointer.arguments | count.arguments};
}

static int64_t step_of(const type *pointer) { return pointer->element->size ? (int64_t)pointer->element->size : 1; }

static number on_pointers(operator_kind op, number a, const type *left, number b, const type *right) {
    if (!is_pointer(left)) return op == OP_ADD ? advanced(b, a, left, step_of(right)) : (number){0};
    if (!is_pointer(right) && (op == OP_ADD || op == OP_SUBTRACT))
        return advanced(a, b, right, op == OP_ADD ? step_of(left) : -step_of(left));
    /* Below an object's start, an address may wrap. */
    if (!a.is_known || !b.is_known || !a.object || a.object != b.object || a.bits < 0 || b.bits < 0 || !compares(op))
        return (number){0};
    return (number){true, compare(op, a.bits, b.bits), NULL, a.arguments | b.arguments};
}

number computed(operator_kind op, number a, const type *left, number b, const type *right) {
    if (is_pointer(left) || is_pointer(right)) return on_pointers(op, a, left, b, right);
    if (!a.is_known || !b.is_known || !is_integer(left) || !is_integer(right)) return (number){0};
    type t = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT ? promoted(left) : common_type(left, right);
    number result = on_integers(op, value_of(as_type(a, &t).bits, &t), value_of(as_type(b, &t).bits, &t), &t);
    result.arguments = result.is_known ? a.arguments | b.arguments : 0;
    return result;
}

number either_of(number a, number b) {
    if (a.object != b.object) return (number){0};
    if (!a.is_known || !b.is_known || a.bits != b.bits) return (number){.object = a.object};
    a.arguments |= b.arguments;
    return a;
}
