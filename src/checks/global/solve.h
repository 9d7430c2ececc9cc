#ifndef CLPAD_CHECKS_GLOBAL_SOLVE_H
#define CLPAD_CHECKS_GLOBAL_SOLVE_H

#include <stdbool.h>
#include <stddef.h>

enum { CLPAD_MOST_SUMMANDS = 32 };

/* Whole numbers of steps, each from 0 to its `count`, added to a constant. */
typedef struct {
    __int128 constant;
    struct clpad_summand {
        __int128 step, count; /* both above 0; the longest step first */
    } parts[CLPAD_MOST_SUMMANDS];
    size_t count;
    bool is_empty;
} clpad_sum;

/* Adds `factor` times any number from `low` to `high`. There must be room. */
void clpad_sum_add(clpad_sum *sum, __int128 factor, __int128 low, __int128 high);

/* False only if no value of the sum lies from `low` to `high`. It spends of the budget, and says true if that is gone.
 */
bool clpad_sum_may_reach(const clpad_sum *sum, __int128 low, __int128 high, long *budget);

#endif
