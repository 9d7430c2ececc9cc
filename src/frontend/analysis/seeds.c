/* A plain read whose value goes on to be what a compare-and-swap in a loop expects cannot do harm by being stale. */
#include "frontend/analysis/seeds.h"

#include "frontend/ir/builtins.h"

static bool mark_sources(program *p, node *n, set *variables) {
    bool changed = n->kind == N_VARIABLE && !is_pointer(n->type) && !n->site && set_add(p, variables, n->variable->id);
    if (n->site && n->site->access == A_READ && !n->site->call && n->site->space && n->site->space != __CK_PRIVATE) {
        n->site->seeds_exchange = true;
        return false;
    }
    for (size_t i = 0; i < n->children.count && !builtin_is(n, B_POINTERS); i++)
        changed |= mark_sources(p, n->children.at[i], variables);
    return changed;
}

static void mark_seeds_of(program *p, node *exchange) {
    const function *f = exchange->owner;
    set variables = {0};
    for (bool changed = mark_sources(p, exchange->children.at[1], &variables); changed;) {
        changed = false;
        for (size_t i = 0; i < f->nodes.count; i++) {
            node *n = f->nodes.at[i];
            const variable *v = n->kind == N_DECLARE  ? n->variable
                                : n->kind == N_ASSIGN ? root_variable(n->left)
                                                      : NULL;
            node *value = n->kind == N_ASSIGN ? n->right : n->initializer;
            if (v && value && set_has(&variables, v->id)) changed |= mark_sources(p, value, &variables);
        }
    }
}

void find_seeds(program *p) {
    for (size_t i = 0; i < p->sites.count; i++) {
        const site *s = p->sites.at[i];
        if (s->access == A_ATOMIC_UPDATE && swap_kind_of(s->call) && enclosing_loop(s->call)) mark_seeds_of(p, s->call);
    }
}
