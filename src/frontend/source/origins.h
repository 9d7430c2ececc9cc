#ifndef CLPAD_FRONTEND_SOURCE_ORIGINS_H
#define CLPAD_FRONTEND_SOURCE_ORIGINS_H

#include "frontend/ir/program.h"

/* If the unit is a compiled file, makes its places those of the files that it was compiled from. */
void restore_origins(program *p, unit *u);

#endif
