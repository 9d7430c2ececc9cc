/* Proves accesses safe for one launch, so that its twin can leave their checks out. */
#ifndef CLPAD_CHECKS_MEMORY_PROVE_H
#define CLPAD_CHECKS_MEMORY_PROVE_H

#include "checks/binding.h"
#include "checks/memory/part.h"

typedef struct {
    uint64_t hold[CLPAD_MOST_PROOFS / 64]; /* a bit for each */
    bool all_hold;
} clpad_proofs;

clpad_proofs clpad_prove(const clpad_twin_plan *plan, const clpad_launch_facts *facts);

#endif
