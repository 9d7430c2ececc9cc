/* Functions and variables, each made once however often it is declared. */
#ifndef CLPAD_FRONTEND_CLANG_DECLARATIONS_H
#define CLPAD_FRONTEND_CLANG_DECLARATIONS_H

#include "frontend/ir/program.h"

/* The function that a definition defines, with its parameters and without its body. */
function *function_of(program *p, unit *u, const cursor *at);

/* The definition, in any unit, of what a cursor declares; NULL for a builtin. */
function *find_definition(program *p, unit *u, const cursor *at);

variable *variable_of(program *p, unit *u, function *owner, const cursor *at);

/* The next kernel that is defined, in any unit, after the one at `*position`, which starts at 0. */
function *next_kernel(program *p, size_t *position);

typedef LIST(variable *) variable_list;

/* Those in local memory, without building the function's tree. */
variable_list local_variables_of(program *p, function *f);

/* Whether its unit defines it; and whether that is the declaration that `v` stands at. */
bool is_defined(const variable *v);
bool stands_at_definition(const variable *v);

typedef LIST(token) token_list;

/* Each from the word `aligned` or `_Alignas`. */
token_list alignment_attributes_of(program *p, const variable *v);

#endif
