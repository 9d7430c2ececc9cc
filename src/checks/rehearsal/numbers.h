/* What a rehearsal knows of one value, and OpenCL C's arithmetic on that. Whatever the language leaves open is
 * unknown. */
#ifndef CLPAD_CHECKS_REHEARSAL_NUMBERS_H
#define CLPAD_CHECKS_REHEARSAL_NUMBERS_H

#include "frontend/ir/program.h"

/* All zeros is unknown. */
typedef struct {
    bool is_known;
    int64_t bits;         /* extended as its type says; of a pointer, the offset */
    const object *object; /* of a pointer, also where the offset is unknown */
    uint64_t arguments;   /* a bit for each of the kernel's that it was computed from */
} number;

static inline number known(int64_t bits) { return (number){.is_known = true, .bits = bits}; }

number as_type(number value, const type *t);

/* For a binary operator that evaluates both sides. The result still has to be converted. */
number computed(operator_kind op, number a, const type *left, number b, const type *right);

/* A pointer, `count` steps of `bytes` further on. */
number advanced(number pointer, number count, const type *count_type, int64_t bytes);

/* Of a value that may be either. */
number either_of(number a, number b);

#endif
