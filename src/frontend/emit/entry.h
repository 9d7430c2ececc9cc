/* The kernel's own additions. */
#ifndef CLPAD_FRONTEND_EMIT_ENTRY_H
#define CLPAD_FRONTEND_EMIT_ENTRY_H

#include "frontend/emit/template.h"

void put_entry_parameters(emitter *e);
void put_entry_prologue(emitter *e);
void put_entry_epilogue(emitter *e);

/* The function that enters the program-scope variables in the lookup table. */
void put_global_introductions(emitter *e);

#endif
