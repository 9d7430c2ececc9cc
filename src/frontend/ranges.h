/* The offsets of accesses as terms of the launch (src/protocol/terms.h), from which the host can prove them safe. */
#ifndef CLPAD_FRONTEND_RANGES_H
#define CLPAD_FRONTEND_RANGES_H

#include "frontend/program.h"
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
} ranges;

/* ranges.c: lists the claims, and marks the sites that have an access for which there is none. */
void find_ranges(program *p, ranges *found);

/* proofs.c: numbers the sites that a launch may prove safe, and returns what the host needs for that. */
json_t *plan_proofs(program *p);

#endif
