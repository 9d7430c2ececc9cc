#ifndef CLPAD_CHECKS_MEMORY_EVALUATE_H
#define CLPAD_CHECKS_MEMORY_EVALUATE_H

#include "checks/binding.h"
#include "protocol/terms.h"

/* The values `low`, `low + step`, ... `high`. Nothing if low > high; one value if `step` is 0. */
typedef struct {
    __int128 low, high, step;
} clpad_values;

__int128 clpad_gcd(__int128 a, __int128 b);

/* Of a term, given those before it. */
clpad_values clpad_evaluate_term(const clpad_term *term, const clpad_values *earlier, const clpad_launch_facts *facts);

/* Whether every index in them leads somewhere. */
bool clpad_terms_are_sound(const clpad_term *terms, size_t count, size_t argument_count);

#endif
