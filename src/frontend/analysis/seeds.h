#ifndef CLPAD_FRONTEND_ANALYSIS_SEEDS_H
#define CLPAD_FRONTEND_ANALYSIS_SEEDS_H

#include "frontend/ir/program.h"

/* Marks the sites that `seed_exchange`. */
void find_seeds(program *p);

#endif
