/* The table in which a work-item looks up pointers that come from memory or integers (emit/lookup.cl). */
#ifndef CLPAD_FRONTEND_ANALYSIS_LOOKUP_H
#define CLPAD_FRONTEND_ANALYSIS_LOOKUP_H

#include "frontend/ir/program.h"

/* Sizes the table, and makes objects of the program-scope variables, to any of which such a pointer may lead. */
void plan_lookup(program *p);

/* Whether a program-scope variable is entered in it. */
bool is_introduced(const variable *v);

#endif
