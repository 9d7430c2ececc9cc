/* Writes the steps that analysis/lockstep.c has planned. All of it is empty, or NULL, where there are none. */
#ifndef CLPAD_FRONTEND_EMIT_STEP_H
#define CLPAD_FRONTEND_EMIT_STEP_H

#include "frontend/emit/template.h"

/* Statements. */
void put_step(emitter *e, const node *n);
void put_gathering(emitter *e); /* before a barrier */
void put_step_variables(emitter *e);

/* Expressions, for before a loop's test and before a call. */
const char *step_at_turn(emitter *e, const node *loop);
const char *step_at_call(emitter *e, const node *call);

/* Any node, and a loop's whole test, as `inner` writes them. At a condition, the work-items of a fork learn who stays
 * with them. */
void put_forking(emitter *e, const node *n, writer *inner);
void put_forking_test(emitter *e, const node *loop, writer *inner);

#endif
