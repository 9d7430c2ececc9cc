/* Makes expressions for taints out of others. NULL stands for a taint that is always 0. */
#ifndef CLPAD_CHECKS_FLOW_ALGEBRA_H
#define CLPAD_CHECKS_FLOW_ALGEBRA_H

#include "frontend/emit/template.h"

/* Lists of lanes have four bits for each. This one has them all in order. */
#define IN_ORDER UINT64_C(0xFEDCBA9876543210)

/* taints.cl has a function for each. */
const char *join(emitter *e, const char *a, const char *b);
const char *spread(emitter *e, const char *taint, uint64_t lanes);
const char *spoil(emitter *e, const char *taint);
const char *only(emitter *e, const char *taint, uint64_t bits);
const char *move_lanes(emitter *e, const char *taint, uint64_t count, uint64_t from, uint64_t from_lanes, uint64_t to,
                       uint64_t to_lanes);

/* Those of a taint that stand for `count` listed lanes, out of `lanes`. */
uint64_t bits_of_lanes(uint64_t list, uint64_t count, uint64_t lanes);

#endif
