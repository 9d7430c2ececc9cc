/* Where pointers come from. */
#ifndef CLPAD_FRONTEND_ANALYSIS_POINTERS_H
#define CLPAD_FRONTEND_ANALYSIS_POINTERS_H

#include "frontend/ir/program.h"

typedef struct {
    enum {
        FROM_NULL,
        FROM_OPERAND,  /* the same object as `operand` */
        FROM_EITHER,   /* a conditional */
        FROM_POINTER,  /* a traced variable */
        FROM_VARIABLE, /* the address of a variable, or of a part of it */
        FROM_LITERAL,  /* the address of `operand` */
        FROM_CALL,
        FROM_MARK,   /* one of libclpad's, which carves `operand` */
        FROM_MEMORY, /* or from an integer */
    } kind;
    node *operand;
    variable *variable;
} origin;

/* One step back from a pointer or array expression. */
origin origin_of(const node *n);

/* Whether this pointer expression's value goes into memory or an integer, where no variable can follow it. */
bool is_put_away(const node *n);

/* Fills in the targets of every site, and which objects are judged by address. */
void trace_pointers(program *p);

#endif
