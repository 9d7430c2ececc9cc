#ifndef CLPAD_FRONTEND_EMIT_UNIT_H
#define CLPAD_FRONTEND_EMIT_UNIT_H

#include "frontend/ir/program.h"

/* The whole source of one unit of the twin. */
const char *emit_unit(program *p, unit *u);

#endif
