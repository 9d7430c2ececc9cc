/* Follows unwritten values from the reads that give them to the uses that matter. layout.h has the words. */
#ifndef CLPAD_CHECKS_FLOW_PLAN_H
#define CLPAD_CHECKS_FLOW_PLAN_H

#include "checks/flow/part.h"
#include "frontend/ir/program.h"

/* The worst that a value can be. What is CLEAN costs nothing in the twin. */
typedef enum { CLEAN, TAINTED, MOVED } level;

/* Where taints can come from in a launch. Each takes in those before it. */
typedef enum { FROM_VARIABLES, FROM_GROUP, FROM_BUFFERS } source;

typedef struct {
    level level;
    source source; /* the first that can taint it */
    bool is_followed, is_unset;
    bool in_memory; /* it has an array of states, and not one taint */
} flow_variable;

typedef struct {
    bool is_on;
    level *nodes, *results; /* by the ids of nodes and functions */
    level group;            /* of all local memory */
    flow_variable *variables;
    LIST(clpad_mapped_buffer) buffers;
    unsigned grain;
    size_t most_parameters;
    uint64_t largest_result;

    LIST(clpad_flow_place) places;
    map numbers; /* of those */
    map shapes;  /* algebra.c's, by the address of an expression */
} flow;

flow *flow_of(const program *p);
void plan_flow(program *p);

static inline bool is_tainted(const program *p, const node *n) { return n && flow_of(p)->nodes[n->id]; }
static inline bool is_aggregate(const type *t) { return t->kind == T_RECORD || t->kind == T_ARRAY; }

/* NULL unless it can be tainted. */
const flow_variable *tainted_variable(const program *p, const variable *v);

/* Which of __CK_IN_PRIVATE and its kin the twin must look after for an access. */
unsigned where_is(const program *p, const site *s);

/* Whether the twin takes a map for it. */
bool has_map(const program *p, const object *o);

bool is_loaded(program *p, const node *n);

#endif
