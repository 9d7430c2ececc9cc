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
    return own->forks && own->has_steps && !own->is_spared && (parts_warp(e->p, n) || !n->parent);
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

/* Those who come to the start of `n` together. */
static void put_arrivals(emitter *e, const node *n) { (opens_fork(e->p, n) ? put_step_call : put_mates)(e, n); }

/* Those of the second arm wait before it, and the others join that wait at the end. The loop has one turn. */
static void put_handing_over(emitter *e, const node *n, writer *inner) {
    PUT(e,
        "for (uint __ck_all$id = $arrivals, __ck_arm$id = 1; __ck_arm$id; "
        "__ck_arm$id == 1 ? __ck_step_with(__ck_all$id) : (void)0, __ck_arm$id = 0) $statement",
        WITH(id, n->id), PART(arrivals, put_arrivals, n), PART(statement, inner, n));
}

static void put_condition(emitter *e, const node *n, writer *inner) {
    const node *fork = n->parent;
    hole id = WITH(id, fork->id);
    PUT(e, hands_over(e->p, fork) ? "({ __ck_mates$id = __ck_all$id; " : "({ __ck_mates$id = $arrivals; ", id,
        PART(arrivals, put_arrivals, fork));
    PUT(e, "__auto_type __ck_test$id = ((void)0, $condition); __ck_fork(&__ck_mates$id, !!__ck_test$id); ", id,
        PART(condition, inner, n));
    if (hands_over(e->p, fork)) PUT(e, "if (!__ck_test$id) __ck_arm$id = 2, __ck_step_with(__ck_all$id); ", id);
    PUT(e, "__ck_test$id; })", id);
}

void put_forking(emitter *e, const node *n, writer *inner) {
    const node *fork = n->parent;
    if (fork && is_choice(fork) && fork->condition == n && has_mates(e, fork))
        put_condition(e, n, inner);
    else if (n->kind == N_IF && has_mates(e, n) && hands_over(e->p, n))
        put_handing_over(e, n, inner);
    else
        inner(e, n);
}

/* A work-item has no mates in a loop that it is not in. */
void put_forking_test(emitter *e, const node *loop, writer *inner) {
    PUT(e,
        has_mates(e, loop) ? "({ if (!__ck_mates$id) __ck_mates$id = $arrivals; __ck_step_with(__ck_mates$id); "
                             "bool __ck_test$id = __ck_fork(&__ck_mates$id, !!($test)); "
                             "if (!__ck_test$id) __ck_mates$id = 0; __ck_test$id; })"
                           : "$test",
        WITH(id, loop->id), PART(arrivals, put_arrivals, loop), PART(test, inner, loop));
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
    const stepping *own = stepping_of(e->p, loop);
    if (!own->steps || own->is_spared || own->forks) return NULL;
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
