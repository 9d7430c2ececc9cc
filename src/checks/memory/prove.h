/* Proves accesses safe for one launch, so that its twin can leave their checks out. */
#ifndef CLPAD_CHECKS_MEMORY_PROVE_H
#define CLPAD_CHECKS_MEMORY_PROVE_H

#include "checks/binding.h"
#include "checks/memory/part.h"

/* Sets a bit for each proof that holds, and says whether all do. */
bool clpad_prove(const clpad_twin_plan *plan, const clpad_launch_facts *facts, uint64_t proved[CLPAD_MOST_PROOFS / 64]);

#endif
