#ifndef CLPAD_FRONTEND_EMIT_HOME_H
#define CLPAD_FRONTEND_EMIT_HOME_H

#include "frontend/emit/template.h"

/* The kernel CLPAD_HOME_KERNEL, which gives a new home (analysis/moves.h) its first values. */
void put_home_kernel(emitter *e);

#endif
