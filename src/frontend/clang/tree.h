#ifndef CLPAD_FRONTEND_CLANG_TREE_H
#define CLPAD_FRONTEND_CLANG_TREE_H

#include "frontend/ir/program.h"

/* Builds the trees of `f` and of all that it calls, and lists them in program.reachable. */
void build_trees(program *p, function *f);

/* Whether an N_DEFINE is of a struct, union or enum that has no tag. */
bool defines_nameless_type(const node *n);

#endif
