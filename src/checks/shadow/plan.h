/* The shadow of local memory, which the checks for races and for unwritten reads share, and the votes lie in.
 * stamps.cl says how it works. */
#ifndef CLPAD_CHECKS_SHADOW_PLAN_H
#define CLPAD_CHECKS_SHADOW_PLAN_H

#include "frontend/analysis/intervals.h"

/* What one site does to the shadow. The check for races decides all but the first three. */
typedef struct {
    bool is_shadowed;
    unsigned number, copy_number; /* among the shadowed sites; and among the copies that are watched */
    bool stamped, deferred;
    bool is_sliced;          /* in a group of one dimension, no other party comes to its cells */
    bool stamped_on_failure; /* of a compare-and-swap, which is then an atomic load */
} shadowing;

typedef struct {
    bool for_races, for_unwritten, for_taints; /* as those checks have requested */

    shadowing *by_site;
    site_list sites;
    LIST(object *) objects; /* variables first, then those that the launch sizes */
    const intervals *intervals;
    uint64_t fixed_cells;
    unsigned copy_count;
    unsigned value_words; /* that the widest cell's value takes */

    /* Decided by the check for races. */
    bool stamps_reads, stamps_atomics, stamps_atomic_loads, ends_stamped;
    bool has_lane_cells; /* for the inner judgement of order/lanes.cl */
} shadow;

shadow *shadow_of(const program *p);
void plan_shadow(program *p);

#endif
