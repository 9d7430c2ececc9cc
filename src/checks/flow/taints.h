/* Expressions for the taint of a value, which hold once the value itself has been evaluated. Arithmetic is not
 * rewritten for them, so it is fused as before. NULL stands for a taint that is always 0.
 *
 * The variable N keeps its taint or states in __ck_fvN. A node whose taint depends on when it is evaluated leaves that
 * in __ck_ftN, and a *chooser* has in __ck_fcN the bits of its lanes that count as true. */
#ifndef CLPAD_CHECKS_FLOW_TAINTS_H
#define CLPAD_CHECKS_FLOW_TAINTS_H

#include "checks/flow/algebra.h"
#include "checks/flow/plan.h"

const char *taint_of(emitter *e, const node *n); /* of a struct, a pointer to its states */
const char *taint_of_address(emitter *e, const node *lvalue);

/* What a compound assignment, ++ or -- stores, given the taint of the old value. */
const char *taint_of_update(emitter *e, const node *n, const char *old);

/* Of a builtin's arguments that are no pointers, lane by lane for a value of type `t`. */
const char *taint_of_arguments(emitter *e, const node *call, const type *t);

bool has_own_taint(program *p, const node *n);
bool is_chooser(const program *p, const node *n);
const char *own_taint(emitter *e, const node *n);
const char *variable_taint(emitter *e, const variable *v);

/* A vector's taint with some lanes replaced, or those lanes' alone. `n` is a swizzle or the vector itself. */
const char *with_lanes(emitter *e, const node *n, const char *old, const char *fresh);
const char *lanes_from(emitter *e, const node *n, const char *whole);

static inline uint64_t lanes_in(const type *t) { return t->kind == T_VECTOR ? t->size / t->element->size : 1; }
static inline const char *or_zero(const char *taint) { return taint ? taint : "0"; }

/* The bytes of a scalar or vector that are no padding. */
static inline uint64_t data_bytes(const type *t) { return t->kind == T_VECTOR ? t->count * t->element->size : t->size; }

#endif
