#ifndef CLPAD_FRONTEND_SOURCE_PREPROCESS_H
#define CLPAD_FRONTEND_SOURCE_PREPROCESS_H

#include "frontend/ir/program.h"

/* Fills in the unit's options, dialect, text and places. False if there were errors, which are then among the
 * program's diagnostics. */
bool preprocess(program *p, unit *u);

void add_diagnostic(program *p, place where, const char *message);

#endif
