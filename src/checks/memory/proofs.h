#ifndef CLPAD_CHECKS_MEMORY_PROOFS_H
#define CLPAD_CHECKS_MEMORY_PROOFS_H

#include "checks/memory/part.h"
#include "frontend/ir/program.h"

typedef struct {
    unsigned *numbers; /* by site: from 1, if a launch may prove it safe */
    clpad_memory_part part;
} proofs;

const proofs *plan_proofs(program *p, bool wanted);

#endif
