#ifndef CLPAD_CHECKS_MEMORY_EVALUATE_H
#define CLPAD_CHECKS_MEMORY_EVALUATE_H

#include "checks/binding.h"
#include "protocol/terms.h"

/* The values `low`, `low + step`, ... `high`. Nothing if low > high; one value if `step` is 0. */
typedef struct {
    __int128 low, high, step;
} clpad_values;

/* Of a term, given those before it. */
clpad_values clpad_evaluate_term(const clpad_term *term, const clpad_values *earlier, const clpad_launch_facts *facts);

#endif
