/* A function's positions count from that of its call. */
#include "frontend/emit/step.h"

#include "frontend/analysis/lockstep.h"

static void put_step_call(emitter *e, const node *n) {
    unsigned position = stepping_of(e->p, n->kind == N_GOTO ? n->target->last_jump_back : n)->position;
    PUT(e,
        stepping_of(e->p, n)->yields ? "__ck_step_or_yield(__ck_at + $position, &__ck_waited$id)"
                                     : "__ck_step_at(__ck_at + $position)",
        WITH(position, position), WITH(id, n->id));
}

static bool has_mates(const emitter *e, const node *n) {
    const stepping *own = stepping_of(e->p, n);
    return own->forks && own->has_steps && !own->is_spared && (n->kind == N_IF || !n->parent);
}

/* The variable that tells, inside a fork, which work-items of the warp come to `n` with this one. */
static void put_mates(emitter *e, const node *n) {
    do n = n->parent;
    while (!has_mates(e, n));
    PUT(e, "__ck_mates$id", WITH(id, n->id));
}

void put_step(emitter *e, const node *n) {
    const stepping *own = stepping_of(e->p, n);
    if (own->steps && !own->is_spared)
        PUT(e, own->forks ? "__ck_step_with($mates); " : "$step; ", PART(mates, put_mates, n),
            PART(step, put_step_call, n));
}

void put_forking(emitter *e, const node *n, writer *inner) {
    const node *fork = n->parent;
    if (fork && fork->kind == N_IF && fork->condition == n && has_mates(e, fork))
        PUT(e, "(__ck_mates$id = $mates, __ck_fork(&__ck_mates$id, !!($condition)))", WITH(id, fork->id),
            PART(mates, opens_fork(e->p, fork) ? put_step_call : put_mates, fork), PART(condition, inner, n));
    else
        inner(e, n);
}

void put_gathering(emitter *e) {
    if (e->p->lockstep) put(e, "__ck_gather(); ");
}

/* The loops directly inside a loop start anew in each of its turns. */
static void put_restarts(emitter *e, const node *n) {
    for (size_t i = 0; i < n->children.count; i++) {
        const node *child = n->children.at[i];
        const stepping *its = stepping_of(e->p, child);
        if (is_loop(child) && its->yields) PUT(e, ", __ck_waited$id = 0", WITH(id, child->id));
        if (its->has_steps && !(is_loop(child) && its->steps)) put_restarts(e, child);
    }
}

const char *step_at_turn(emitter *e, const node *loop) {
    if (!stepping_of(e->p, loop)->steps || stepping_of(e->p, loop)->is_spared) return NULL;
    return TEXT(e, "$step$restarts", PART(step, put_step_call, loop), PART(restarts, put_restarts, loop));
}

const char *step_at_call(emitter *e, const node *call) {
    const stepping *own = stepping_of(e->p, call);
    return own->steps ? TEXT(e, "__ck->position = __ck_at + $position", WITH(position, own->position)) : NULL;
}

void put_step_variables(emitter *e) {
    if (!stepping_of(e->p, e->f->body)->has_steps) return;
    put(e, e->f == e->p->kernel ? "uint __ck_at = 0" : "uint __ck_at = __ck->position");
    for (size_t i = 0; i < e->f->nodes.count; i++) {
        const node *n = e->f->nodes.at[i];
        if (stepping_of(e->p, n)->yields) PUT(e, ", __ck_waited$id = 0", WITH(id, n->id));
        if (has_mates(e, n))
            PUT(e, n->parent ? ", __ck_mates$id = 0" : ", __ck_mates$id = $step", WITH(id, n->id),
                PART(step, put_step_call, n));
    }
    put(e, ";\n");
}
