#ifndef CLPAD_FRONTEND_CLANG_TYPES_H
#define CLPAD_FRONTEND_CLANG_TYPES_H

#include "frontend/ir/program.h"

/* As the user would write it: without the address spaces that go without saying. */
const char *spelling_of(program *p, const type *t);

/* Without any qualifier. */
const char *plain_spelling_of(program *p, const type *t);

/* Without the names that typedefs give it. */
const type *canonical_type_of(program *p, const type *t);

/* The typedef that it is written as, unless that has an address space in it; else NULL. */
const char *spaceless_typedef_of(program *p, const type *t);

/* Whether it is a struct, union or enum with no tag, and if so where that is defined. */
bool is_nameless(const type *t, unsigned *keyword_at);

/* Empty unless it is a struct or union. */
member_list members_of(program *p, const type *t);
member member_named_by(program *p, const node *n);

/* All that its declaration declares, itself too. */
member_list members_declared_with(program *p, const member *m);

bool holds_pointer(program *p, const type *t); /* or is one */

#endif
