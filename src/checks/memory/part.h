/* This check's part of a twin's plan: what a launch needs to prove accesses safe. */
#ifndef CLPAD_CHECKS_MEMORY_PART_H
#define CLPAD_CHECKS_MEMORY_PART_H

#include "protocol/terms.h"
#include "protocol/twin_plan.h"

/* That an access stays inside an object, on one way of coming to it. A proof needs all of its claims. */
typedef struct {
    unsigned proof, offset; /* the offset is a term */
    size_t object, site;
    uint64_t reach; /* bytes from the offset to the end of the access */
    unsigned align;
} clpad_claim;

typedef struct {
    const clpad_term *terms;
    const clpad_claim *claims;
    size_t term_count, claim_count;
    bool takes_empty_locals; /* the driver's fact */
} clpad_memory_part;

extern const clpad_schema clpad_term_schema, clpad_memory_schema;

#endif
