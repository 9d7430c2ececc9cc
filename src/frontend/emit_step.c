/* Writes the steps that lockstep.c has planned. A function's positions count from that of its call. */
#include "frontend/emit.h"

#include "frontend/lockstep.h"
#include "frontend/tree.h"

static const char *step_call(emitter *e, const node *n) {
    unsigned position = (n->kind == N_GOTO ? n->target->last_jump_back : n)->position;
    return n->yields ? format(e->p, "__ck_step_or_yield(__ck_at + %u, &__ck_waited%u)", position, n->id)
                     : format(e->p, "__ck_step_at(__ck_at + %u)", position);
}

static bool has_mates(const node *n) { return n->forks && n->has_steps && (n->kind == N_IF || !n->parent); }

/* The variable that tells, inside a fork, which work-items of the warp come to `n` with this one. */
static const char *mates_at(emitter *e, const node *n) {
    do n = n->parent;
    while (!has_mates(n));
    return format(e->p, "__ck_mates%u", n->id);
}

const char *emit_step(emitter *e, const node *n) {
    if (!n->steps) return "";
    return n->forks ? format(e->p, "__ck_step_with(%s); ", mates_at(e, n)) : format(e->p, "%s; ", step_call(e, n));
}

const char *emit_forked_condition(emitter *e, const node *n, const char *text) {
    const node *fork = n->parent;
    if (!fork || fork->kind != N_IF || fork->operands[0] != n || !has_mates(fork)) return text;
    return format(e->p, "(__ck_mates%u = %s, __ck_fork(&__ck_mates%u, !!(%s)))", fork->id,
                  opens_fork(fork) ? step_call(e, fork) : mates_at(e, fork), fork->id, text);
}

const char *emit_gathering(emitter *e) { return e->p->keeps_step ? "__ck_gather(); " : ""; }

/* The loops directly inside a loop start anew in each of its turns. */
static const char *restart_waits(emitter *e, const node *n) {
    const char *text = "";
    for (size_t i = 0; i < n->children.count; i++) {
        const node *child = n->children.at[i];
        if (is_loop(child) && child->yields) text = join(e->p, text, format(e->p, "__ck_waited%u = 0, ", child->id));
        if (child->has_steps && !(is_loop(child) && child->steps)) text = join(e->p, text, restart_waits(e, child));
    }
    return text;
}

const char *emit_stepped_turn(emitter *e, const node *loop, const char *condition) {
    return loop->steps ? format(e->p, "(%s, %s(%s))", step_call(e, loop), restart_waits(e, loop), condition)
                       : condition;
}

const char *emit_stepped_context(emitter *e, const node *call, const char *context) {
    return call->steps ? format(e->p, "(__ck->position = __ck_at + %u, %s)", call->position, context) : context;
}

const char *emit_stepped_statement(emitter *e, const node *n, const char *text) {
    return n->steps ? format(e->p, "do { %s%s; } while (0)", emit_step(e, n), text) : text;
}

const char *emit_step_variables(emitter *e) {
    if (!e->f->body->has_steps) return "";
    const char *text = e->f == e->p->kernel ? "uint __ck_at = 0" : "uint __ck_at = __ck->position";
    for (size_t i = 0; i < e->f->nodes.count; i++) {
        const node *n = e->f->nodes.at[i];
        if (n->yields) text = join(e->p, text, format(e->p, ", __ck_waited%u = 0", n->id));
        if (has_mates(n))
            text = join(e->p, text, format(e->p, ", __ck_mates%u = %s", n->id, n->parent ? "0" : step_call(e, n)));
    }
    return join(e->p, text, ";\n");
}
