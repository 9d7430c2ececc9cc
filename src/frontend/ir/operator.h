#ifndef CLPAD_FRONTEND_IR_OPERATOR_H
#define CLPAD_FRONTEND_IR_OPERATOR_H

#include <stdbool.h>

typedef enum {
    OP_NONE, /* of a node that is no operator, or one that is not known */
    /* These can also be those of a compound assignment. */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_AND,
    OP_OR,
    OP_XOR,
    /* The other binary ones. */
    OP_LESS,
    OP_GREATER,
    OP_AT_MOST,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_LOGICAL_AND,
    OP_LOGICAL_OR,
    OP_COMMA,
    OP_ASSIGN,
    /* The unary ones. */
    OP_PLUS,
    OP_NEGATE,
    OP_COMPLEMENT,
    OP_NOT,
    OP_ADDRESS,
    OP_DEREFERENCE,
    OP_INCREMENT,
    OP_DECREMENT,
} operator_kind;

const char *operator_text(operator_kind op);

/* "+=" gives OP_ADD, as "+" does. */
operator_kind operator_named(const char *text, bool is_unary);

/* What ++ and -- compute; any other stands for itself. */
static inline operator_kind arithmetic_of(operator_kind op) {
    return op == OP_INCREMENT ? OP_ADD : op == OP_DECREMENT ? OP_SUBTRACT : op;
}

static inline bool compares(operator_kind op) { return op >= OP_LESS && op <= OP_UNEQUAL; }

#endif
