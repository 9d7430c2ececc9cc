#ifndef CLPAD_FRONTEND_IR_TYPE_H
#define CLPAD_FRONTEND_IR_TYPE_H

#include "frontend/ir/unit.h"

typedef enum { T_VOID, T_INTEGER, T_FLOAT, T_VECTOR, T_POINTER, T_ARRAY, T_RECORD, T_OPAQUE, T_UNKNOWN } type_kind;

typedef struct type {
    type_kind kind;
    uint64_t size, count; /* 0 where incomplete; count is of an array's elements or a vector's lanes */
    unsigned align, space;
    unsigned natural_align; /* without what a typedef says */
    bool is_const, is_volatile, is_signed;
    bool is_bool, is_atomic, is_union;
    const struct type *element;       /* also what a pointer points to */
    const struct parsed_type *parsed; /* the parser's own; NULL for a type that it does not have */
} type;

/* Of a struct or union. */
typedef struct {
    const char *name;
    const type *type;
    uint64_t offset;
    unsigned name_at;
    token extent; /* from the specifiers, which it may share with others */
    bool is_bit_field;
    const cursor *cursor;
} member;

typedef LIST(member) member_list;

static inline bool is_pointer(const type *t) { return t && t->kind == T_POINTER; }

#endif
