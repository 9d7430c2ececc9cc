/* This check's part of a twin's plan: the sites that may touch global memory, and where. */
#ifndef CLPAD_CHECKS_GLOBAL_PART_H
#define CLPAD_CHECKS_GLOBAL_PART_H

#include "protocol/terms.h"
#include "protocol/twin_plan.h"

#include "checks/global/layout.h"

/* Stamps and records number these from 1. */
typedef struct {
    size_t index;       /* among all sites */
    uint64_t start;     /* of the bytes that it touches, from its offset */
    uint64_t rewritten; /* as frontend/ir/site.h has it. The other lanes count as loaded */
    unsigned kind;      /* as layout.h has them */
    unsigned granule;
    bool seeds_exchange, is_copy;
    bool roams; /* it may touch the home, or by a pointer from memory any SVM allocation */
} clpad_global_site;

/* One way in which a site touches an argument. */
typedef struct {
    size_t site, argument;
    unsigned offset; /* a term */
} clpad_global_use;

typedef struct {
    const clpad_global_site *sites;
    const clpad_global_use *uses;
    const clpad_term *terms;
    size_t site_count, use_count, term_count;
    bool has_loaders, is_timed; /* see __CK_FLAG_BITS */
    bool has_sub_groups;
} clpad_global_part;

extern const clpad_schema clpad_global_schema;

static inline bool clpad_kinds_clash(unsigned a, unsigned b) {
    return (a | b) & __CK_STORES || (a | b) == (__CK_LOADS | __CK_SWAPS);
}

#endif
