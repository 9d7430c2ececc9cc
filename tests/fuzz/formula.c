/* Size formulas. Whether one is well formed does not depend on the values that it is given. */
#include "fuzz.h"

#include "library/plan/formula.h"

#include <stdlib.h>
#include <string.h>

/* Returns where the formula ends, or NULL. */
static const char *evaluate(const char *text, uint64_t bits) {
    static const char *const names[] = {"c", "n", "u", "l", "w", "f"};
    static const clpad_scalar types[] = {{1, true, false}, {4, true, false},  {4, false, false},
                                         {8, true, false}, {8, false, false}, {4, true, true}};
    static const clpad_ndrange range = {2, {5, 0, 0}, {96, 8, 1}, {32, 2, 1}};
    clpad_value values[CLPAD_COUNT_OF(types)], result;
    for (size_t i = 0; i < CLPAD_COUNT_OF(types); i++) values[i] = clpad_value_of(types[i], bits);
    clpad_scope scope = {.names = names, .values = values, .count = CLPAD_COUNT_OF(values), .range = &range};
    const char *end = text;
    if (!clpad_formula_evaluate(&end, &scope, &result)) return NULL;
    REQUIRE(end > text && end <= text + strlen(text));
    REQUIRE(result.fault || clpad_value_of(result.type, result.bits).bits == result.bits);
    return end;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const uint64_t edges[] = {7, UINT64_MAX, 0x80000000, UINT64_C(1) << 63, INT64_MAX};
    char *text = fuzz_string(data, size);
    const char *end = evaluate(text, 0);
    for (size_t i = 0; i < CLPAD_COUNT_OF(edges); i++) REQUIRE(evaluate(text, edges[i]) == end);
    free(text);
    return 0;
}
