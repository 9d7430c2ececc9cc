/* Syntax trees of the functions that a kernel can reach. */
#ifndef CLPAD_FRONTEND_TREE_H
#define CLPAD_FRONTEND_TREE_H

#include "frontend/program.h"

/* The function that a definition defines, with its parameters and without its body. */
function *function_of(program *p, unit *u, CXCursor definition);

/* The definition, in any unit, of what a cursor declares; NULL for a builtin. */
function *find_definition(program *p, unit *u, CXCursor declared);

variable *variable_of(program *p, unit *u, function *owner, CXCursor declared);

/* Builds the trees of `f` and of all that it calls, and lists them in program.reachable. */
void build_trees(program *p, function *f);

node *strip_parens(node *n);
node *strip(node *n); /* implicit conversions too */
bool is_lvalue(node *n);
bool is_loop(const node *n);
bool is_choice(const node *n); /* if, ?:, && or || */
bool is_step(const node *n);   /* ++ or -- */
bool is_prefix(const node *n, const char *op);
bool contains(const node *outer, const node *inner);
bool has_kind(const node *n, node_kind kind); /* `n` itself, or anything in it */
bool mentions(const node *n, const variable *v);
bool is_discarded(const node *n); /* nothing uses its value */
const node *enclosing_loop(const node *n);

/* The array lvalue that a pointer expression is, or NULL. */
node *decayed_array(node *n);

/* The lvalue that `n` is a member, element or lane of, or NULL if it is a variable or goes through a pointer. */
node *enclosing_lvalue(node *n);

/* The variable that an lvalue names, or names a part of; NULL if it goes through a pointer. */
variable *root_variable(node *n);

bool constant_value(const node *n, int64_t *value);
bool is_null_pointer(node *n);
const char *text_of(program *p, const node *n);

#endif
