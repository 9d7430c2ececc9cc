#ifndef CLPAD_CHECKS_GLOBAL_APART_H
#define CLPAD_CHECKS_GLOBAL_APART_H

#include "checks/global/forms.h"

/* The bytes that each work-item may touch at one site: `bytes` of them, from `start` past the offset. */
typedef struct {
    const clpad_affine *offsets[2]; /* fine and coarse */
    __int128 start;
    uint64_t bytes;
} clpad_footprint;

/* Whether it is certain that no work-item's bytes in `a` are another's in `b`. */
bool clpad_lie_apart(const clpad_footprint *a, const clpad_footprint *b, const clpad_launch_facts *facts, long *budget);

#endif
