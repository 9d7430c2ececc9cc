/* The shadow's part of a twin's plan: the objects that have cells, and the sites that touch them. */
#ifndef CLPAD_CHECKS_SHADOW_PART_H
#define CLPAD_CHECKS_SHADOW_PART_H

#include "protocol/twin_plan.h"

typedef struct {
    size_t object;
} clpad_cell_owner;

/* Records of races and unwritten reads count sites among these. */
typedef struct {
    size_t index;                   /* among all sites */
    int object;                     /* the only one that it can touch, or -1 */
    bool seeds_exchange;            /* it reads what a compare-and-swap in a loop will expect */
    const clpad_cell_owner *owners; /* the objects with cells that it can touch */
    size_t owner_count;
    const clpad_site *site; /* at `index`, on the host */
} clpad_shadow_site;

typedef struct {
    size_t object;
    unsigned granule;  /* bytes for each cell */
    uint64_t cell;     /* the first, if the object is a variable */
    int size_argument; /* the kernel's argument that has the size of a group's slot of the pool; else -1 */
} clpad_shadowed;

typedef struct {
    const clpad_shadow_site *sites;
    const clpad_shadowed *objects; /* in the order of their cells */
    size_t site_count, object_count;
    uint64_t fixed_cells;
    unsigned planes, value_words;
    bool has_memory, has_ledger; /* for each group */
    bool has_lane_cells;
} clpad_shadow_part;

extern const clpad_schema clpad_shadow_schema;

#endif
