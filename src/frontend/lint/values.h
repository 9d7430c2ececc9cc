/* What is certain about a value before anything runs. */
#ifndef CLPAD_FRONTEND_LINT_VALUES_H
#define CLPAD_FRONTEND_LINT_VALUES_H

#include "frontend/ir/program.h"

/* All zeros is a value of which nothing is known but that the whole group has it. */
typedef struct {
    const object *object; /* of a pointer; the bits are then its offset */
    unsigned known;       /* how many of the low bits are known; 64 for a constant */
    uint64_t bits;
    bool varies;   /* it may differ between work-items */
    bool per_item; /* it is computed from a work-item's id */
} value;

value constant(uint64_t bits);
bool is_constant(value v);

/* Unknown, and as variable as the two together. */
value mixture(value a, value b);

/* `a op b`, computed in the integer type `t`. */
value operate(operator_kind op, value a, value b, const type *t);
value convert(value v, const type *t);

/* The pointer `count` elements of `size` bytes further on. */
value advance(value pointer, value count, int64_t size);

#endif
