/* The offsets of accesses as terms of the launch (src/protocol/terms.h), from which the host can prove them safe. */
#ifndef CLPAD_FRONTEND_ANALYSIS_RANGES_H
#define CLPAD_FRONTEND_ANALYSIS_RANGES_H

#include "frontend/ir/program.h"
#include "protocol/terms.h"

/* One way of coming to an access: through one chain of calls. */
typedef struct {
    site *site;
    const object *object;
    unsigned offset;
} claim;

typedef struct ranges {
    LIST(clpad_term) terms;
    LIST(claim) claims;
    set unclaimed; /* the sites that have an access for which there is no claim */
} ranges;

/* Worked out once. If there are no claims at all, nothing is known of any site. */
const ranges *ranges_of(program *p);

/* Keeps the terms whose entry in `indices` is not 0, and those that they need. Their entries become their new indices;
 * term 0 stays. NULL if they are too many. */
const clpad_term *keep_terms(program *p, const ranges *found, unsigned *indices, size_t *count);

#endif
