/* The variables of a program that outlast a launch, and the kernels that use them. */
#ifndef CLPAD_FRONTEND_CLANG_STATICS_H
#define CLPAD_FRONTEND_CLANG_STATICS_H

#include "frontend/ir/program.h"

typedef struct {
    variable *variable;
    const function *owner;            /* NULL at program scope */
    token statement;                  /* that declares it, in a function */
    LIST(const variable *) mentioned; /* those of its kind that its initializer names */
} lasting_variable;

typedef LIST(lasting_variable) lasting_list;

/* Whether it is in global memory and can change. */
bool is_lasting(const variable *v);

bool is_mentioned(const lasting_variable *by, const variable *v);

/* All that a unit defines, in the order of the text, be they in reach of the kernel or not. Refuses a program in which
 * any other variable starts with the address of one. */
lasting_list lasting_variables_of(program *p, unit *u);

/* The names of the unit's kernels that can come to any of them. */
string_list kernels_with_lasting_variables(program *p, unit *u);

#endif
