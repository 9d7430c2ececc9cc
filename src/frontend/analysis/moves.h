/* The variables that a twin cannot leave where they are declared.
 *
 * A twin is a program of its own, and would have its own copy of each variable that outlasts a launch. So those lie in
 * the *home*, a buffer that the layer keeps for the application's program, and gives to all its twins. A kernel that
 * the checked one calls becomes an ordinary function, which can have no local variables, so the checked one *lends* it
 * room for them. */
#ifndef CLPAD_FRONTEND_ANALYSIS_MOVES_H
#define CLPAD_FRONTEND_ANALYSIS_MOVES_H

#include "frontend/clang/statics.h"

typedef struct moves {
    lasting_list at_home;  /* the same for each kernel of the program, unless it uses none */
    string_list residents; /* the kernels that use any */
    uint64_t home_bytes, lent_bytes;
} moves;

/* Sets each such variable's `is_moved` and `moved_to`. */
void plan_moves(program *p);

static inline bool is_at_home(const variable *v) { return v && v->is_moved && v->type->space == __CK_GLOBAL; }
static inline bool is_lent(const variable *v) { return v && v->is_moved && v->type->space == __CK_LOCAL; }

#endif
