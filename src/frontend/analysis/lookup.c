#include "frontend/analysis/lookup.h"

#include "frontend/analysis/moves.h"
#include "frontend/analysis/objects.h"
#include "frontend/clang/declarations.h"

enum { MOST_KNOWN_PRIVATE = 24 };

static size_t known_capacity(const program *p) {
    size_t lasting = 1, passing = 0;
    for (size_t i = 0; i < p->objects.count; i++) {
        const object *o = p->objects.at[i];
        if (o->space == __CK_PRIVATE)
            passing += o->escapes ? 2 : 0; /* a function's variable may be at several addresses in turn */
        else
            lasting += o->space != 0;
    }
    for (size_t i = 0; i < p->units.count; i++) lasting += p->units.at[i]->globals.count;
    return lasting + (passing < MOST_KNOWN_PRIVATE ? passing : MOST_KNOWN_PRIVATE);
}

bool is_introduced(const variable *v) { return v->type->size && v->type->kind != T_OPAQUE && is_defined(v); }

void plan_lookup(program *p) {
    if (!p->recalls) return;
    for (size_t i = 0; i < p->moves->at_home.count; i++) object_of(p, p->moves->at_home.at[i].variable);
    p->lookup_capacity = known_capacity(p);
    unit *u = p->kernel->unit;
    for (size_t i = 0; i < u->globals.count; i++) {
        variable *v = variable_of(p, u, NULL, u->globals.at[i]);
        if (is_introduced(v)) object_of(p, v);
    }
}
