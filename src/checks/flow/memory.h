/* Statements that keep the taints of memory. */
#ifndef CLPAD_CHECKS_FLOW_MEMORY_H
#define CLPAD_CHECKS_FLOW_MEMORY_H

#include "checks/flow/taints.h"

void put_use(emitter *e, const char *taint, const node *n, clpad_role role);

/* `n` is an lvalue that is read, or what changes one; either with a site or in a private variable. */
void put_flow(emitter *e, const node *n);

/* Around a builtin's access, and before an asynchronous copy. */
void put_before_builtin(emitter *e, const site *s);
void put_after_builtin(emitter *e, const site *s);
void put_copy(emitter *e, const node *call, const char *const *arguments);

/* Gives a part of `states` the value of `n`. */
void put_initial(emitter *e, const char *states, uint64_t offset, const type *t, const char *taint);

/* Writes `data` or `padding`, either of which may be NULL, for each run of a value at `at`. Both are templates with the
 * holes `at` and `bytes`. */
void put_runs(emitter *e, const type *t, const char *at, const char *data, const char *padding);
bool has_padding(program *p, const type *t);

/* A variable's array of states; or NULL in a variant of the twin where those would stay zeros. */
const char *states_in_use(emitter *e, const variable *v);

#endif
