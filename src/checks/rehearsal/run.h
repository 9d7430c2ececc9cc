/* Plays one group through in the front end, with its ids and sizes but without data or its place in the NDRange. What
 * holds there holds for every group of every launch of that shape. */
#ifndef CLPAD_CHECKS_REHEARSAL_RUN_H
#define CLPAD_CHECKS_REHEARSAL_RUN_H

#include "checks/rehearsal/part.h"
#include "frontend/ir/program.h"

typedef struct {
    uint64_t size[3];
    const uint64_t *values; /* for each argument: a local one's bytes, or an integer's value */
    uint64_t told;          /* a bit for each integer argument that the rehearsal may look at */
} group_shape;

/* Whether all of the kernel is of forms that a rehearsal knows. */
bool can_be_rehearsed(const program *p);

clpad_rehearsal rehearse(program *p, const group_shape *shape);

#endif
