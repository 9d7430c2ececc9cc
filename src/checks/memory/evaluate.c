/* Arithmetic on evenly spaced sets of integers. A result may hold too many values, never too few: whatever might
 * wrap becomes the whole of its type. The spacing is what shows that a counter stops short of its bound. */
#include "checks/memory/evaluate.h"

typedef __int128 wide;
typedef clpad_values values;

#define HUGE_VALUE ((wide)1 << 100)
#define LARGE_FACTOR ((wide)1 << 62)

static const values nothing = {1, 0, 0}, anything = {-HUGE_VALUE, HUGE_VALUE, 1};

static wide least(wide a, wide b) { return a < b ? a : b; }
static wide most(wide a, wide b) { return a > b ? a : b; }
static wide magnitude(values v) { return most(-v.low, v.high); }
static bool is_nothing(values v) { return v.low > v.high; }
static values one(wide value) { return (values){value, value, 0}; }

wide clpad_gcd(wide a, wide b) {
    for (wide rest; b; a = b, b = rest) rest = a % b;
    return a < 0 ? -a : a;
}

static values spaced(wide low, wide high, wide step) {
    if (low > high) return nothing;
    if (low < -HUGE_VALUE || high > HUGE_VALUE) return anything;
    high = step ? high - (high - low) % step : low;
    return (values){low, high, low == high ? 0 : step};
}

static values between(wide low, wide high) { return spaced(low, high, 1); }

static values whole(unsigned bits, bool is_signed) {
    if (!bits) return anything;
    wide count = (wide)1 << bits;
    return is_signed ? between(-count / 2, count / 2 - 1) : between(0, count - 1);
}

static bool within(values v, values outer) { return v.low >= outer.low && v.high <= outer.high; }

static values either(values a, values b) {
    if (is_nothing(a) || is_nothing(b)) return is_nothing(a) ? b : a;
    return spaced(least(a.low, b.low), most(a.high, b.high), clpad_gcd(clpad_gcd(a.step, b.step), a.low - b.low));
}

static values negate(values v) { return (values){-v.high, -v.low, v.step}; }

static values add(values a, values b) { return spaced(a.low + b.low, a.high + b.high, clpad_gcd(a.step, b.step)); }

static values multiply(values a, values b) {
    if (magnitude(a) > LARGE_FACTOR || magnitude(b) > LARGE_FACTOR) return anything;
    wide corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return spaced(least(least(corners[0], corners[1]), least(corners[2], corners[3])),
                  most(most(corners[0], corners[1]), most(corners[2], corners[3])),
                  clpad_gcd(clpad_gcd(a.low * b.step, b.low * a.step), a.step * b.step));
}

static values divide(values a, values b) {
    if (a.low < 0 || b.low <= 0 || b.high <= 0) return anything;
    return spaced(a.low / b.high, a.high / b.low, !b.step && a.step % b.low == 0 ? a.step / b.low : 1);
}

static values remainder_of(values a, values b) {
    if (a.low < 0 || b.low <= 0) return anything;
    if (a.high < b.low) return a;
    if (b.step) return between(0, least(a.high, b.high - 1));
    wide step = clpad_gcd(a.step, b.low);
    return spaced(a.low % step, b.low - 1, step);
}

static values power_of_two(values shift, unsigned bits) {
    return shift.low < 0 || shift.high >= bits ? anything : between((wide)1 << shift.low, (wide)1 << shift.high);
}

static values bitwise_and(values a, values b) {
    if (!a.step && !b.step) return one(a.low & b.low);
    if (a.low < 0 && b.low < 0) return anything;
    return between(0, least(a.low < 0 ? HUGE_VALUE : a.high, b.low < 0 ? HUGE_VALUE : b.high));
}

static values bitwise_or(values a, values b) {
    if (a.low < 0 || b.low < 0) return anything;
    wide ones = 0;
    while (ones < most(a.high, b.high)) ones = 2 * ones + 1;
    return between(0, ones);
}

static values at_most(values v, wide limit) { return spaced(v.low, least(v.high, limit), v.step); }

static bool same(values a, values b) { return a.low == b.low && a.high == b.high; }

static values rising(values start, values step, values bound) {
    if (step.low < 0) return anything;
    return spaced(start.low, most(start.high, bound.high + step.high),
                  clpad_gcd(start.step, clpad_gcd(step.low, step.step)));
}

static values growing(values start, values factor, values bound) {
    if (start.low < 0 || factor.low < 1) return anything;
    return between(start.low, most(start.high, multiply(one(bound.high), one(factor.high)).high));
}

static values of_launch(const clpad_term *term, const clpad_launch_facts *facts) {
    if (term->kind == TERM_ARGUMENT) {
        wide count = (wide)1 << term->bits, value = facts->arguments[term->number].value % count;
        bool is_negative = term->is_signed && value >= count / 2;
        if (facts->is_box && value) return is_negative ? anything : between(1, value);
        return one(is_negative ? value - count : value);
    }
    wide global = facts->global_size[term->number], local = facts->local_size[term->number];
    wide offset = facts->global_offset[term->number], groups = local ? (global + local - 1) / local : global;
    switch (term->kind) {
    case TERM_GLOBAL_ID: return between(offset, offset + global - 1);
    case TERM_LOCAL_ID: return between(0, (local ? local : global) - 1);
    case TERM_GROUP_ID: return between(0, groups - 1);
    case TERM_GLOBAL_SIZE: return facts->is_box ? spaced(local, global, local) : one(global);
    case TERM_LOCAL_SIZE: return local && global % local == 0 ? one(local) : between(1, local ? local : global);
    default: return local && !facts->is_box ? one(groups) : between(1, groups);
    }
}

static values of_operands(const clpad_term *term, values a, values b, values c) {
    if (term->kind == TERM_EITHER) return either(a, b);
    if (is_nothing(a) || is_nothing(b) || is_nothing(c)) return nothing;
    switch (term->kind) {
    case TERM_24_BITS: return within(a, whole(24, term->is_signed)) ? a : anything;
    case TERM_ADD: return add(a, b);
    case TERM_SUBTRACT: return add(a, negate(b));
    case TERM_MULTIPLY: return multiply(a, b);
    case TERM_DIVIDE: return divide(a, b);
    case TERM_REMAINDER: return remainder_of(a, b);
    case TERM_SHIFT_LEFT: return multiply(a, power_of_two(b, term->bits));
    case TERM_SHIFT_RIGHT: return divide(a, power_of_two(b, term->bits));
    case TERM_AND: return bitwise_and(a, b);
    case TERM_OR: return bitwise_or(a, b);
    case TERM_MIN: return between(least(a.low, b.low), least(a.high, b.high));
    case TERM_MAX: return between(most(a.low, b.low), most(a.high, b.high));
    case TERM_IF_ANY: return b;
    case TERM_IF_LESS: return a.low + term->number <= b.high ? c : nothing;
    case TERM_IF_UNEQUAL: return a.step || b.step || a.low != b.low ? c : nothing;
    case TERM_AT_MOST: return same(a, c) ? at_most(c, b.high - term->number) : c;
    case TERM_AT_LEAST: return same(a, c) ? negate(at_most(negate(c), -b.low - term->number)) : c;
    case TERM_RISING: return rising(a, b, c);
    case TERM_FALLING: return negate(rising(negate(a), b, negate(c)));
    case TERM_SHRINKING: return a.low >= 0 && b.low > 0 ? between(0, a.high) : anything;
    case TERM_GROWING: return growing(a, b, c);
    default: return a;
    }
}

values clpad_evaluate_term(const clpad_term *term, const values *earlier, const clpad_launch_facts *facts) {
    values result =
        term->kind == TERM_ANY           ? anything
        : term->kind == TERM_CONSTANT    ? one(term->is_signed ? (wide)term->number : (wide)(uint64_t)term->number)
        : term->kind <= TERM_GROUP_COUNT ? of_launch(term, facts)
                                         : of_operands(term, earlier[term->a], earlier[term->b], earlier[term->c]);
    values type = whole(term->bits, term->is_signed);
    return is_nothing(result) || within(result, type) ? result : type;
}

bool clpad_terms_are_sound(const clpad_term *terms, size_t count, size_t argument_count) {
    bool sound = true;
    for (size_t i = 0; i < count; i++) {
        clpad_term t = terms[i];
        sound &= t.a < i + !i && t.b < i + !i && t.c < i + !i;
        if (t.kind >= TERM_ARGUMENT && t.kind <= TERM_GROUP_COUNT)
            sound &= (uint64_t)t.number < (t.kind == TERM_ARGUMENT ? argument_count : 3);
    }
    return sound;
}
