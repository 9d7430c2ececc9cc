/* This check's part of a twin's plan. */
#ifndef CLPAD_CHECKS_RACE_PART_H
#define CLPAD_CHECKS_RACE_PART_H

#include "protocol/twin_plan.h"

typedef struct {
    unsigned warp_items; /* for the hint that races lie inside a warp */
    bool has_warps;      /* the device itself, which a CPU does not */
} clpad_race_part;

extern const clpad_schema clpad_race_schema;

#endif
