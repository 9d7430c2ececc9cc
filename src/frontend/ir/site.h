/* Objects, the pieces of memory that accesses are judged against; and sites, the places that make accesses. */
#ifndef CLPAD_FRONTEND_IR_SITE_H
#define CLPAD_FRONTEND_IR_SITE_H

#include "frontend/ir/node.h"
#include "frontend/ir/set.h"
#include "protocol/twin_plan.h"

struct object {
    unsigned id;
    const char *name, *spelling;
    unsigned space, align;
    uint64_t size;
    const type *element; /* as declared; NULL if unknown */
    place place;
    variable *variable; /* the variable itself, or the kernel parameter that points to it */
    set parents;        /* that it may be carved from */
    int size_argument;  /* for a group's slot of the pool, the kernel parameter that has its size; else -1 */
    bool is_argument, carved;
    bool per_item, interleaved; /* of a carved array: it is one work-item's; its elements alternate with the others' */
    bool by_address;
    bool escapes;          /* a pointer to it, or to an array carved from it, is put into memory or an integer */
    bool published;        /* and may come back from there at another work-item, or changed */
    unsigned raised_align; /* in the twin, unless 0 */

    /* A check that shadows it sets these, and its references then carry them. */
    unsigned granule; /* bytes for each cell */
    uint64_t cell;    /* the first, of a variable; for any other object the check declares __ck_cell<id> */
};

/* Bytes of an access. Loose ones need not have been written before they are read. */
typedef struct {
    enum { RUN_DATA, RUN_LOOSE, RUN_PADDING } kind;
    uint64_t offset, value_offset, length;
} run;

typedef LIST(run) run_list;

struct site {
    unsigned id;
    clpad_access access;
    node *node;     /* the lvalue, a builtin's pointer argument, or the branch or barrier */
    node *call;     /* of a builtin */
    node *pointer;  /* that the access goes through, or else */
    variable *root; /* the variable that it names */
    const type *type;
    unsigned space, align;
    unsigned twin_align;   /* of its offset and its address in the twin, if it is let through; at least `align` */
    unsigned block_align;  /* what the pointer of a sub-group's block needs; else 0 */
    uint64_t start, bytes; /* the lanes that are touched may start after the aligned address */
    uint64_t rewritten; /* of a store to several lanes: the whole vector's bytes, which compilers load and store back */
    bool proved;        /* in bounds */
    set targets, aliases; /* the objects that it may touch; those and what they are carved from */
    run_list runs;
    bool is_copy;
    bool seeds_exchange; /* it reads what a compare-and-swap in a loop will expect */
    bool contended;      /* between two barriers, another access may touch its bytes, and one of them writes */
};

typedef LIST(site *) site_list;

/* In a set of targets, objects count from 1, and this stands for those that pointers in memory can reach. */
enum { TARGET_UNKNOWN = 0 };

#endif
