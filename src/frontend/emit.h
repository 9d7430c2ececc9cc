/* Writes the checked twin. Each function returns the new text of a node, which may have been folded (fold.h). */
#ifndef CLPAD_FRONTEND_EMIT_H
#define CLPAD_FRONTEND_EMIT_H

#include "frontend/fold.h"

/* The state of writing one function. */
typedef struct {
    program *p;
    function *f;
    string_list temporaries; /* references, declared at the top of the function */
    const node *run;         /* in a predicated function, the first statement of the barrier-free run being written */
    const node *run_end;     /* and the last */
    bool leaves;             /* the kernel has work to do after its last statement */
} emitter;

/* A pointer's text, and an expression for its object's reference that holds once the text has been evaluated. */
typedef struct {
    const char *text, *ref;
} traced;

/* emit_unit.c: the whole source of one unit of the twin. */
const char *emit_unit(program *p, unit *u);

/* emit_entry.c: the definitions that configure the device code, and the kernel's added parameters and statements. */
const char *emit_switches(program *p, const unit *u);
const char *emit_entry_parameters(program *p);
const char *emit_entry_prologue(emitter *e);
const char *emit_entry_epilogue(emitter *e);
const char *emit_global_introductions(program *p, unit *u);

/* emit_source.c */
void raise_alignments(program *p);
void copy_source(const unit *u, unsigned from, unsigned to, clpad_text *out);

/* emit_expression.c */
const char *emit(emitter *e, node *n);
const char *emit_parts(emitter *e, node *n); /* the node's own text around its children's new text */
const char *emit_value(emitter *e, node *n); /* as the initializer of an __auto_type variable */
/* Declares a variable that holds zero, and has the type `t` of the expression `like`. */
const char *emit_zeroed(emitter *e, const type *t, const char *like, const char *name);
const char *emit_introductions(emitter *e, const node *declarations); /* of local variables, to the lookup table */
const char *emit_veiled(emitter *e, const char *condition);           /* see serial.c */
const char *emit_loop_condition(emitter *e, node *loop);

/* emit_pointer.c */
traced emit_pointer(emitter *e, node *n);
const char *emit_put_away(emitter *e, node *n);
const char *emit_pointer_assignment(emitter *e, node *n);
const char *emit_pointer_declaration(emitter *e, node *n);
const char *emit_pointer_return(emitter *e, node *value);
const char *variable_ref(program *p, const variable *v);
const char *object_ref(program *p, const object *o, const char *address, const char *size, const char *align,
                       const char *cell);
const char *shadow_name(program *p, const variable *v);
unsigned tag_of(const object *o);

/* emit_access.c */
const char *emit_access(emitter *e, node *n, const site *s); /* `n` is the lvalue that is read, or the assignment */
/* Declares __ck_r<id>, __ck_o<id> and __ck_ok<id>: the reference, the offset, and whether the access may happen.
 * With a `count`, the access is to that many elements, `stride` apart, and a count of 0 is never a fault. */
const char *emit_check(emitter *e, const site *s, const char *ref, const char *pointer, const char *delta,
                       const char *count, const char *stride);
const char *emit_shadow(emitter *e, const site *s, const char *value); /* `value` is what was stored, or NULL */
const char *emit_assembly(emitter *e, node *n);
const char *emit_guard(emitter *e, const site *s);

/* emit_trace.c: all of it is empty, or as given, without a profile. */
void choose_traced_sites(program *p);
size_t count_traced_sites(const program *p); /* that have room in the trace */
size_t trace_depth(const program *p);        /* the accesses that are kept for each site and work-item */
const char *emit_trace(emitter *e, const site *s);
const char *emit_context_argument(emitter *e, const node *call);
const char *emit_turn(emitter *e, const node *loop, const char *condition);
const char *emit_trace_variables(emitter *e);

/* emit_step.c: all of it is empty, or as given, unless the twin keeps warps in step (lockstep.c). */
const char *emit_step(emitter *e, const node *n); /* a statement */
const char *emit_gathering(emitter *e);           /* a statement, for before a barrier */
const char *emit_stepped_turn(emitter *e, const node *loop, const char *condition);
const char *emit_stepped_context(emitter *e, const node *call, const char *context);
const char *emit_stepped_statement(emitter *e, const node *n, const char *text);
const char *emit_forked_condition(emitter *e, const node *n, const char *text); /* if `n` is one */
const char *emit_step_variables(emitter *e);

/* emit_builtin.c */
const char *emit_builtin(emitter *e, node *call);

/* emit_barrier.c */
const char *emit_barrier(emitter *e, node *call);
const char *emit_predicated_barrier(emitter *e, node *call); /* statements, for all work-items */

/* emit_predicated.c */
const char *emit_predicated_body(emitter *e);
const char *emit_predicated_jump(emitter *e, node *jump); /* NULL if it can stay as it is */

/* emit_hoist.c: statements that make the calls in `n` which may reach a barrier, ahead of the rest of it. */
const char *hoist(emitter *e, node *n);
const char *emit_unless_off(emitter *e, node *n);        /* its value, or zero for a work-item that is turned off */
const char *emit_any(emitter *e, const char *condition); /* whether it holds for any work-item of the group */
const char *turn_off(emitter *e, node *cause, unsigned until);
unsigned resume_point(const node *n, unsigned which);

#endif
