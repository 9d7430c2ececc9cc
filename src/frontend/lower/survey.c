#include "frontend/lower/lower.h"

#include "frontend/lower/model.h"

struct run_time_sizes {
    lowering l;
};

const run_time_sizes *parse_with_run_time_sizes(program *p) {
    run_time_sizes *sizes = NEW(p, run_time_sizes);
    sizes->l = (lowering){.p = p, .u = p->units.at[0]};
    return parse_with_sizes(&sizes->l) ? sizes : NULL;
}

size_t count_run_time_sizes(const run_time_sizes *sizes) { return sizes->l.brackets.count; }

static bool has_run_time_size(lowering *l, variable *v) {
    size_t name = token_from(l->u, v->name_at);
    return has_bracket(l, v->name_at, l->u->tokens.at[declarator_end(l->u, name)].begin) ||
           is_flat(variable_shape(l, v));
}

void forget_false_sizes(const run_time_sizes *sizes) {
    lowering l = sizes->l;
    program *p = l.p;
    for (size_t i = 0; l.brackets.count && i < p->objects.count; i++) {
        object *o = p->objects.at[i];
        if (o->variable && !o->is_argument && has_run_time_size(&l, o->variable)) o->size = 0;
    }
    for (size_t i = 0; l.brackets.count && i < p->reachable.count; i++)
        for (size_t k = 0; k < p->reachable.at[i]->nodes.count; k++) {
            node *n = p->reachable.at[i]->nodes.at[k];
            n->has_unknown_stride = n->kind == N_INDEX && shape_of(&l, strip(n->base));
            n->foldable &= !measured_shape(&l, n) &&
                           !(n->variable && n->variable->initializer && !n->variable->initializer->foldable);
            for (size_t c = 0; c < n->children.count; c++)
                n->foldable &= n->children.at[c]->foldable || n->children.at[c]->unevaluated;
        }
}
