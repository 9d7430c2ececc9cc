/* Operands for some of whose values the language leaves the result open. */
#ifndef CLPAD_FRONTEND_ANALYSIS_HAZARDS_H
#define CLPAD_FRONTEND_ANALYSIS_HAZARDS_H

#include "frontend/ir/program.h"
#include "protocol/hazards.h"

typedef struct {
    clpad_hazard_kind kind;
    const node *at;   /* the subscript, operator or conversion */
    const char *name; /* of the array, or of the type that is converted to */
    const site *site; /* the access that a subscript leads to */
    uint64_t count;   /* of the array's elements */

    /* What is converted must round to a number from `low` to below `high`. */
    double low, high;
    const char *rounding; /* the function that does so; NULL for towards zero */
} hazard;

/* False if there is none, or if the operand is a constant that is known to be harmless. */
bool find_hazard(program *p, const node *operand, hazard *found);

/* Whether an integer goes wrong as a subscript or a divisor. */
bool is_harmful(const hazard *h, uint64_t value);

#endif
