#include "frontend/analysis/moves.h"

#include "frontend/clang/declarations.h"

enum { USUAL_ALIGNMENT = 16, LARGEST_ALIGNMENT = 128 };

static void move(program *p, variable *v, uint64_t *end) {
    uint64_t align =
        v->type->align > USUAL_ALIGNMENT || alignment_attributes_of(p, v).count ? LARGEST_ALIGNMENT : USUAL_ALIGNMENT;
    v->is_moved = true;
    v->moved_to = (*end + align - 1) / align * align;
    /* The end of one is never the start of the next. */
    *end = (v->moved_to + v->type->size + USUAL_ALIGNMENT) / USUAL_ALIGNMENT * USUAL_ALIGNMENT;
}

static void settle(program *p, moves *all, const node *use) {
    if (p->units.count > 1)
        refuse(p, use, "the program-scope variable '%s' can change, in a program that is linked from several",
               use->name);
    all->at_home = lasting_variables_of(p, p->kernel->unit);
    all->residents = kernels_with_lasting_variables(p, p->kernel->unit);
    for (size_t i = 0; i < all->at_home.count; i++) move(p, all->at_home.at[i].variable, &all->home_bytes);
    p->needs.always_runs = true;
}

static void lend(program *p, moves *all, const node *declarations) {
    size_t count = 0;
    for (size_t i = 0; i < declarations->children.count; i++) {
        variable *v = declarations->children.at[i]->variable;
        if (v && v->type->space == __CK_LOCAL) move(p, v, &all->lent_bytes), count++;
    }
    if (count && count < declarations->children.count)
        refuse(p, declarations, "a kernel that this one calls declares a local variable and something else at once");
}

void plan_moves(program *p) {
    moves *all = NEW(p, moves);
    p->moves = all;
    for (size_t i = 0; i < p->reachable.count; i++) {
        const function *f = p->reachable.at[i];
        for (size_t k = 0; k < f->nodes.count; k++) {
            const node *n = f->nodes.at[k];
            if (n->kind == N_DECLARATIONS && f != p->kernel) lend(p, all, n);
            if (n->kind != N_VARIABLE || !is_lasting(n->variable)) continue;
            if (!all->home_bytes) settle(p, all, n);
            if (!n->variable->is_moved || !n->variable->type->size)
                refuse(p, n, "the program does not define its variable '%s'", n->name);
        }
    }
}
