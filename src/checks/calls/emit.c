/* A route is a sum of constants, one for each call, so it costs nothing where helpers are inlined. */
#include "checks/calls/emit.h"

#include "protocol/routes.h"

enum { TOO_MANY = (1 << CLPAD_ROUTE_BITS) + 1 };

typedef struct {
    unsigned *counts; /* of each function's routes, up to TOO_MANY */
    unsigned *firsts; /* by node: a call's first route */
    bool *is_routed;  /* by function. One that gets the context only after this plan makes no record with a route */
    LIST(clpad_helper_call) calls;
    bool has_routes;
} routes;

static const routes *routes_of(const program *p) { return p->check_state[CLPAD_CHECK_calls]; }

static bool is_routed(const program *p, const function *f) { return routes_of(p)->is_routed[f->id]; }

static void count_routes(program *p, routes *all) {
    all->counts[p->kernel->id] = 1;
    for (size_t i = p->reachable.count; i--;)
        for (size_t k = 0; k < p->reachable.at[i]->nodes.count; k++) {
            const node *n = p->reachable.at[i]->nodes.at[k];
            if (!n->callee) continue;
            unsigned *count = &all->counts[n->callee->id];
            all->firsts[n->id] = *count;
            *count = *count + all->counts[i] < TOO_MANY ? *count + all->counts[i] : TOO_MANY;
        }
}

static void plan(program *p) {
    routes *all = p->check_state[CLPAD_CHECK_calls] = NEW(p, routes);
    if (p->node_count >> CLPAD_ROUTE_SHIFT) refuse(p, NULL, "the kernel is too large");
    all->counts = allocate(p, p->reachable.count, sizeof *all->counts);
    all->firsts = allocate(p, p->node_count + 1, sizeof *all->firsts);
    all->is_routed = allocate(p, p->reachable.count, sizeof *all->is_routed);
    count_routes(p, all);
    for (size_t i = 0; i < p->reachable.count; i++) {
        const function *f = p->reachable.at[i];
        all->is_routed[i] = f->takes_context && all->counts[i] > 1 && all->counts[i] < TOO_MANY;
        all->has_routes |= all->is_routed[i];
        for (size_t k = 0; k < f->nodes.count; k++) {
            const node *n = f->nodes.at[k];
            if (!n->callee || !n->callee->takes_context || all->counts[n->callee->id] == TOO_MANY) continue;
            PUSH(p, all->calls,
                 (clpad_helper_call){helper_number(p, n->callee), helper_number(p, f), all->firsts[n->id],
                                     all->counts[i], f->name, place_of(n).file, place_of(n).line});
        }
    }
}

static json_t *describe(program *p) {
    return clpad_schema_write(&clpad_calls_schema,
                              &(clpad_calls_part){routes_of(p)->calls.at, routes_of(p)->calls.count});
}

static void define(emitter *e) { put_switch(e, "ROUTES", routes_of(e->p)->has_routes); }

static void begin_function(emitter *e) {
    if (is_routed(e->p, e->f)) put(e, "const uint __ck_route = __ck->route;\n");
}

static const char *at_call(emitter *e, const node *call) {
    if (!is_routed(e->p, call->callee)) return NULL;
    return TEXT(e, is_routed(e->p, e->f) ? "__ck->route = __ck_route + $first" : "__ck->route = $first",
                WITH(first, routes_of(e->p)->firsts[call->id]));
}

const char *with_route(emitter *e, unsigned number) {
    return TEXT(e, is_routed(e->p, e->f) ? "(__ck_route << $shift | $number)" : "$number",
                WITH(shift, (unsigned)CLPAD_ROUTE_SHIFT), WITH(number, number));
}

const check_hooks calls_hooks = {
    .plan = plan, .describe = describe, .define = define, .begin_function = begin_function, .at_call = at_call};
