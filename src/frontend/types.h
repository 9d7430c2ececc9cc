#ifndef CLPAD_FRONTEND_TYPES_H
#define CLPAD_FRONTEND_TYPES_H

#include "frontend/program.h"

/* NULL for an invalid type. */
const type *type_of(program *p, CXType clang);

/* libclang shows a parameter that was declared as an array with that type; this is the pointer that it really is. */
const type *decayed(program *p, const type *array);

/* As the user would write it: without the address spaces that go without saying. */
const char *spelling_of(program *p, const type *t);

/* Without any qualifier. */
const char *plain_spelling_of(program *p, const type *t);

/* Appends the bytes of a value of this type, in order. */
void list_runs(program *p, const type *t, run_list *runs);

/* Whether it is a pointer, or has one among its members or elements. */
bool holds_pointer(program *p, const type *t);

static inline bool is_pointer(const type *t) { return t && t->kind == T_POINTER; }

#endif
