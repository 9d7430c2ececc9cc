#ifndef CLPAD_FRONTEND_PHASES_H
#define CLPAD_FRONTEND_PHASES_H

#include "frontend/program.h"

/* Decides which shadowed sites must leave stamps, which barriers must judge them, and which sites are contended. */
void find_phases(program *p);

#endif
