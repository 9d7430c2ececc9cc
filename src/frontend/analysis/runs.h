/* What the bytes of a type hold. */
#ifndef CLPAD_FRONTEND_ANALYSIS_RUNS_H
#define CLPAD_FRONTEND_ANALYSIS_RUNS_H

#include "frontend/ir/program.h"

/* Appends the bytes of a value of this type, in order. */
void list_runs(program *p, const type *t, run_list *runs);

/* Gives a site its `runs`. Returns its granule: the largest size, up to 16 bytes, that none of them splits. */
unsigned divide_into_runs(program *p, site *s);

#endif
