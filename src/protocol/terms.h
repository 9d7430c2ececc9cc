/* Terms: what the front end knows of a kernel's integers, in a form that each launch can evaluate. A term stands
 * for all the values that an expression can have, in any work-item at any time. Its operands are earlier terms. */
#ifndef CLPAD_PROTOCOL_TERMS_H
#define CLPAD_PROTOCOL_TERMS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    TERM_ANY,
    TERM_CONSTANT,  /* `number`; this and the next seven have no operands */
    TERM_ARGUMENT,  /* the one numbered `number` */
    TERM_GLOBAL_ID, /* in the dimension `number` */
    TERM_LOCAL_ID,
    TERM_GROUP_ID,
    TERM_GLOBAL_SIZE,
    TERM_LOCAL_SIZE,
    TERM_GROUP_COUNT,
    TERM_CONVERT,
    TERM_24_BITS, /* its operand if that fits in 24 bits, else anything */
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE,
    TERM_REMAINDER,
    TERM_SHIFT_LEFT,
    TERM_SHIFT_RIGHT,
    TERM_AND,
    TERM_OR, /* also covers exclusive or */
    TERM_MIN,
    TERM_MAX,
    TERM_EITHER,
    TERM_IF_ANY,     /* b, or nothing if a is nothing */
    TERM_IF_LESS,    /* c, or nothing if a + number <= b cannot hold */
    TERM_IF_UNEQUAL, /* c, or nothing if a != b cannot hold */
    TERM_AT_MOST,    /* the values of c for which a + number <= b, where a is c after a conversion */
    TERM_AT_LEAST,   /* likewise for b + number <= a */
    TERM_RISING,     /* a counter that starts at a, and adds b while it is at most c */
    TERM_FALLING,    /* a counter that starts at a, and subtracts b while it is at least c */
    TERM_SHRINKING,  /* a counter that starts at a, and is divided by b */
    TERM_GROWING,    /* one that starts at a, and is multiplied by b while it is at most c */
    TERM_KINDS,
} clpad_term_kind;

typedef struct {
    clpad_term_kind kind;
    unsigned bits; /* of its type; 0 for an offset, which does not wrap */
    bool is_signed;
    unsigned a, b, c;
    int64_t number;
} clpad_term;

enum { CLPAD_MOST_TERMS = 8192, CLPAD_MOST_PROOFS = 256 };

#endif
