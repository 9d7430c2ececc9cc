#ifndef CLPAD_FRONTEND_INSTRUMENT_H
#define CLPAD_FRONTEND_INSTRUMENT_H

#include "frontend/ir/program.h"

/* The action that makes a kernel's checked twin. `known_digest` is that of the reply which the caller has kept, or
 * NULL. */
void instrument(program *p, const char *known_digest);

#endif
