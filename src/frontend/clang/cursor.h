/* For this folder alone, which is the only one that calls libclang. */
#ifndef CLPAD_FRONTEND_CLANG_CURSOR_H
#define CLPAD_FRONTEND_CLANG_CURSOR_H

#include "frontend/ir/program.h"

#include <clang-c/Index.h>

struct cursor {
    CXCursor clang;
};

struct parsed_type {
    CXType clang;
};

typedef LIST(CXCursor) cursor_list;

const cursor *keep_cursor(program *p, CXCursor clang);
char *keep_clang_string(program *p, CXString string);
cursor_list children_of(program *p, CXCursor parent);
unsigned offset_of(CXSourceLocation location);
unsigned name_offset(CXCursor declared);
token extent_of(CXCursor clang);
bool is_definition(CXCursor declared);

/* False unless it is a constant integer, or a variable that starts as one. */
bool evaluate_integer(CXCursor clang, int64_t *value);

/* types.c. NULL for an invalid type. */
const type *type_of(program *p, CXType clang);

/* libclang shows a parameter that was declared as an array with that type; this is the pointer that it really is. */
const type *decayed(program *p, const type *array);

#endif
