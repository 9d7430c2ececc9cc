/* The ways in which a kernel comes to its helpers. Each helper's routes are numbered from 0: first those through its
 * first call, in the order of the caller's own, then those through its second. */
#ifndef CLPAD_PROTOCOL_ROUTES_H
#define CLPAD_PROTOCOL_ROUTES_H

#include "protocol/twin_plan.h"

/* A record of one of these kinds has its route in the top bits of its key's site. */
enum { CLPAD_ROUTE_BITS = 7, CLPAD_ROUTE_SHIFT = __CK_KIND_SHIFT - CLPAD_ROUTE_BITS };

static inline bool clpad_has_route(unsigned kind) {
    return (kind >= __CK_OUT_OF_BOUNDS && kind <= __CK_WEAK_AND_DROPPED) || kind == __CK_UNDEFINED;
}

typedef struct {
    unsigned callee, caller; /* as clpad_site has them */
    unsigned first_route, route_count;
    const char *name; /* the caller's */
    size_t file;
    unsigned line;
} clpad_helper_call;

/* The calls of a helper with too many routes are left out. */
typedef struct {
    const clpad_helper_call *calls;
    size_t count;
} clpad_calls_part;

extern const clpad_schema clpad_calls_schema;

#endif
