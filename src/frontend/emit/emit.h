/* The files that write a function's body. They call each other, as the constructs of a program contain each other. */
#ifndef CLPAD_FRONTEND_EMIT_EMIT_H
#define CLPAD_FRONTEND_EMIT_EMIT_H

#include "frontend/emit/hooks.h"
#include "frontend/emit/reference.h"
#include "frontend/emit/step.h"

/* What a node's surroundings have decided about how it is written. The first that applies is the outermost. */
typedef struct treatment {
    const char *ref_goes_to; /* its reference is assigned to this */
    bool guarded;            /* a work-item that is turned off does not evaluate it */
    const char *stand_in;    /* it was evaluated ahead, and this is written in its place */
    bool traced;             /* its reference is wanted */
    bool has_temporary;      /* for that */
} treatment;

static inline treatment *treatment_of(emitter *e, const node *n) { return &e->treatments[n->id]; }

#define NODE(key, n) PART(key, put_node, n)

/* expression.c */
void put_node(emitter *e, const node *n);        /* nothing for NULL */
void put_unguarded(emitter *e, const node *n);   /* from `stand_in` on */
void put_construct(emitter *e, const node *n);   /* with no regard for its treatment, or for what uses it */
bool is_tested(const emitter *e, const node *n); /* a check wants to see its value */

/* The node's own text, or a range of it, around its rewritten children. */
void put_parts(emitter *e, const node *n);
void put_range(emitter *e, const node *n, unsigned from, unsigned to);

/* Declares a variable that holds zero, and has the type `t` of the expression `like`. */
void put_zeroed(emitter *e, const type *t, hole like, const char *name);
void put_introductions(emitter *e, const node *declarations); /* of local variables, to the lookup table */
void put_loop_test(emitter *e, const node *loop);

/* pointer.c */
void put_pointer(emitter *e, const node *n); /* so that ref_of(n) holds */
void put_traced(emitter *e, const node *n, writer *inner);
void put_passing_ref(emitter *e, const node *n);
void put_kept(emitter *e, const node *n); /* a pointer that is put away */

/* access.c */

/* Where an access goes: `delta` bytes from `pointer`, or from the start of a variable if that is NULL. With a `count`,
 * it is to that many elements, `stride` apart, and a count of 0 is never a fault. */
typedef struct {
    const char *ref, *pointer, *delta, *count, *stride;
} address;

void put_access(emitter *e, const node *n, const site *s); /* `n` is the lvalue that is read, or the assignment */
void put_check(emitter *e, const site *s, address to);     /* declares what hooks.h names */
const char *guard_of(emitter *e, const site *s);           /* whether the access is made */
void put_assembly(emitter *e, const node *n);

/* builtin.c */
void put_builtin(emitter *e, const node *call);
const char **put_arguments(emitter *e, const node *call); /* evaluates each once, and returns what stands for each */

/* block.c */
void put_block(emitter *e, const node *call);

/* barrier.c */
void put_barrier(emitter *e, const node *call);
void put_sub_group_barrier(emitter *e, const node *call);
void put_predicated_barrier(emitter *e, const node *call); /* statements, for all work-items */

/* predicated.c */
void put_predicated_body(emitter *e);
bool put_predicated_jump(emitter *e, const node *jump); /* false if it can stay as it is */

/* hoist.c */
void hoist(emitter *e, const node *n); /* statements that make its calls which may reach a barrier, ahead of the rest */
void put_unless_off(emitter *e, const node *n); /* its value, or zero for a work-item that is turned off */
const char *turn_off(emitter *e, const node *cause, unsigned until);
unsigned resume_point(const node *n, unsigned which);

#endif
