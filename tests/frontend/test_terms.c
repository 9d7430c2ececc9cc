/* A term must hold every value that the expression can have: a proof that rests on it removes a check. */
#include "checks/memory/evaluate.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static uint64_t state = 1;

static int64_t random_below(int64_t limit) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int64_t)(state >> 33) % limit;
}

static int64_t wrap(int64_t value, bool is_signed) {
    return is_signed ? (int64_t)(int8_t)value : (int64_t)(uint8_t)value;
}

/* Of an 8-bit type, so that much of the arithmetic wraps. */
static clpad_values random_values(bool is_signed) {
    int64_t low = random_below(3) ? random_below(20) : wrap(random_below(256), is_signed), step = random_below(9);
    int64_t count = step ? random_below(((is_signed ? 127 : 255) - low) / step + 1) % 12 : 0;
    return (clpad_values){low, low + count * step, count ? step : 0};
}

static bool has(clpad_values set, int64_t value) {
    return value >= set.low && value <= set.high && (!set.step || (value - set.low) % set.step == 0);
}

#define FOR_VALUES(name, set)                                                                                          \
    for (int64_t name = (int64_t)(set).low; (name) <= (set).high; (name) += (set).step ? (int64_t)(set).step : 1)

static clpad_values evaluate(clpad_term_kind kind, bool is_signed, const clpad_values operands[3]) {
    return clpad_evaluate_term(&(clpad_term){kind, 8, is_signed, 0, 1, 2, 1}, operands, NULL);
}

static int64_t compute(clpad_term_kind kind, int64_t a, int64_t b) {
    switch (kind) {
    case TERM_ADD: return a + b;
    case TERM_SUBTRACT: return a - b;
    case TERM_MULTIPLY: return a * b;
    case TERM_DIVIDE: return b ? a / b : 77;
    case TERM_REMAINDER: return b ? a % b : 77;
    case TERM_SHIFT_LEFT: return a * ((int64_t)1 << (b & 7));
    case TERM_SHIFT_RIGHT: return a >> (b & 7);
    case TERM_AND: return a & b;
    case TERM_OR: return random_below(2) ? a | b : a ^ b;
    case TERM_MIN: return a < b ? a : b;
    case TERM_MAX: return a > b ? a : b;
    default: return random_below(2) ? a : b;
    }
}

static void operators_hold_every_result(void **unused) {
    (void)unused;
    for (int round = 0; round < 50000; round++) {
        bool is_signed = round % 2;
        clpad_values operands[] = {random_values(is_signed), random_values(is_signed), random_values(is_signed)};
        clpad_term_kind kind = (clpad_term_kind)(TERM_ADD + random_below(TERM_EITHER - TERM_ADD + 1));
        clpad_values result = evaluate(kind, is_signed, operands);
        FOR_VALUES(a, operands[0])
        FOR_VALUES(b, operands[1]) assert_true(has(result, wrap(compute(kind, a, b), is_signed)));
    }
}

static void conditions_keep_what_passes(void **unused) {
    (void)unused;
    for (int round = 0; round < 20000; round++) {
        clpad_values own = random_values(true), operands[] = {own, random_values(true), own};
        clpad_values lower = evaluate(TERM_AT_MOST, true, operands), higher = evaluate(TERM_AT_LEAST, true, operands);
        FOR_VALUES(a, own)
        FOR_VALUES(b, operands[1]) {
            assert_true(a >= b || (has(lower, a) && has(evaluate(TERM_IF_LESS, true, operands), a)));
            assert_true(a <= b || has(higher, a));
            assert_true(a == b || has(evaluate(TERM_IF_UNEQUAL, true, operands), a));
        }
    }
}

static void counters_hold_every_turn(void **unused) {
    (void)unused;
    for (int round = 0; round < 20000; round++) {
        bool is_signed = round % 2;
        int64_t sign = round % 4 < 2 ? 1 : -1;
        clpad_values operands[] = {random_values(is_signed), random_values(is_signed), random_values(is_signed)};
        clpad_values result = evaluate(sign > 0 ? TERM_RISING : TERM_FALLING, is_signed, operands);
        FOR_VALUES(start, operands[0])
        FOR_VALUES(step, operands[1]) {
            int64_t counter = start, bound = (int64_t)(sign > 0 ? operands[2].high : operands[2].low);
            for (int turn = 0; turn < 40; turn++, counter = wrap(counter + sign * step, is_signed)) {
                assert_true(has(result, counter));
                if (sign * counter > sign * bound) break;
            }
        }
    }
}

static void multiplied_counters_hold_every_turn(void **unused) {
    (void)unused;
    for (int round = 0; round < 20000; round++) {
        bool is_signed = round % 2;
        clpad_values operands[] = {random_values(is_signed), random_values(is_signed), random_values(is_signed)};
        clpad_values result = evaluate(TERM_GROWING, is_signed, operands);
        FOR_VALUES(start, operands[0])
        FOR_VALUES(factor, operands[1])
        for (int64_t turn = 0, counter = start; turn < 10; turn++, counter = wrap(counter * factor, is_signed)) {
            assert_true(has(result, counter));
            if (counter > operands[2].high) break;
        }
    }
}

static void a_stepped_counter_stops_short_of_its_bound(void **unused) {
    (void)unused;
    clpad_values counter = evaluate(TERM_RISING, false, (clpad_values[]){{0, 0, 0}, {16, 16, 0}, {64, 64, 0}});
    clpad_values inside = evaluate(TERM_AT_MOST, false, (clpad_values[]){counter, {64, 64, 0}, counter});
    assert_true(inside.low == 0 && inside.high == 48 && inside.step == 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_hold_every_result), cmocka_unit_test(conditions_keep_what_passes),
        cmocka_unit_test(counters_hold_every_turn), cmocka_unit_test(multiplied_counters_hold_every_turn),
        cmocka_unit_test(a_stepped_counter_stops_short_of_its_bound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
