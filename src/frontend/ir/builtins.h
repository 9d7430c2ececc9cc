/* What OpenCL's built-in functions do to memory and to the work-group. */
#ifndef CLPAD_FRONTEND_IR_BUILTINS_H
#define CLPAD_FRONTEND_IR_BUILTINS_H

#include "frontend/ir/program.h"

typedef enum {
    B_PLAIN,    /* a function of its arguments */
    B_PER_ITEM, /* likewise, but the result differs between work-items */
    B_EFFECT,   /* touches nothing that is checked: printf, prefetch, images */
    B_FENCE,
    B_POINTERS,   /* touches one element through each pointer */
    B_VECTOR,     /* vloadn and vstoren: ([data,] index, pointer) */
    B_COPY,       /* (to, from, count[, stride], event) */
    B_WAIT,       /* (count, events) */
    B_BARRIER,    /* (flags[, scope]) */
    B_COLLECTIVE, /* all of the group must call it */
    B_SUB_GROUP_BARRIER,
    B_SUB_GROUP_COLLECTIVE, /* all of the sub-group must call it */
    B_BLOCK,   /* likewise: (pointer[, data]), of which each takes its elements in turn; or the same in an image */
    B_CONVERT, /* returns its pointer in another address space */
    B_ARRAY,   /* libclpad's marks */
    B_GROUP_MEMORY,
    B_UNKNOWN,
} builtin_kind;

typedef struct builtin {
    const char *pattern;
    builtin_kind kind;
    clpad_access access; /* through the first pointer */
} builtin;

/* Never NULL: a function that is not in the table is B_UNKNOWN. */
const builtin *find_builtin(program *p, const char *name);

bool builtin_is(const node *n, builtin_kind kind);
bool builtin_syncs(const builtin *b);       /* all of the group must call it */
bool builtin_syncs_lanes(const builtin *b); /* all of the sub-group must, whose work-items are its *lanes* */
bool waits_for_group(const program *p, const node *call); /* in any callee, and on this driver */
unsigned block_length(const node *call);                  /* the elements that each lane reads or writes */
bool is_work_item_query(const node *n);                   /* get_local_id and its kin */
bool involves_sub_group(const node *n);                   /* a builtin that needs one, or asks about it */

/* Whether an atomic is a compare-and-swap, and what it then returns. */
typedef enum { NO_SWAP, SWAP_GIVES_OLD, SWAP_GIVES_SUCCESS } swap_kind;
swap_kind swap_kind_of(const node *call);

typedef struct {
    unsigned lanes;  /* that are touched */
    unsigned stride; /* in elements, for each step of the index */
    bool aligned;    /* to the stride, not just to an element */
    bool converts;   /* memory has halves, and the value does not */
} vector_access;

vector_access describe_vector_access(const char *name);

#endif
