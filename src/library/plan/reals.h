/* Floating point in size formulas. Devices round, fuse and approximate in different ways, so a number is a span that
 * holds what any of them may get. Where two devices could decide differently, the caller says which way to go. */
#ifndef CLPAD_LIBRARY_PLAN_REALS_H
#define CLPAD_LIBRARY_PLAN_REALS_H

#include <stdbool.h>
#include <stddef.h>

/* One with a NaN at either end is no number. */
typedef struct {
    long double low, high;
} clpad_interval;

/* `size` is that of float or of double, in bytes. */
clpad_interval clpad_interval_rounded(clpad_interval exact, unsigned size);

/* The operator is one of + - * and /. */
clpad_interval clpad_interval_apply(char op, clpad_interval a, clpad_interval b, unsigned size);

/* The number of arguments of a mathematical builtin that is known, or -1. */
int clpad_interval_arity(const char *name, size_t length);
clpad_interval clpad_interval_call(const char *name, size_t length, const clpad_interval *arguments, unsigned size);

#endif
