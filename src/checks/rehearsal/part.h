/* A rehearsal proves, without the device, that no group of one shape has a fault in its local memory or its barriers.
 * This part of a twin's plan says whether to ask the front end for one. */
#ifndef CLPAD_CHECKS_REHEARSAL_PART_H
#define CLPAD_CHECKS_REHEARSAL_PART_H

#include "protocol/twin_plan.h"

enum { CLPAD_REHEARSED_ARGUMENTS = 63 };

typedef struct {
    bool is_useful;
    uint64_t integers; /* a bit for each argument that is one */
    const char *text;  /* a digest of the source, so that a rehearsal is of no other */
} clpad_rehearsal_part;

/* The front end's reply to a request that has "group": {"size": [x, y, z], "values": [...], "text": ...}. The values
 * are each local argument's bytes, each integer's value, and else 0. */
typedef struct clpad_rehearsal {
    bool is_clean;
    bool operands_hold; /* so do all the subscripts and divisors that a twin would test; false if it is needed anyway */
    bool variables_hold; /* and there are variables with no initializer, but none is read before it is set */
    uint64_t arguments;  /* the integers on which this answer depends */
} clpad_rehearsal;

extern const clpad_schema clpad_rehearsal_part_schema, clpad_rehearsal_schema;

#endif
