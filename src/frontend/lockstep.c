/* Much code trusts a warp to run in lockstep. Since Volta that holds on NVIDIA's devices only as far as the assembler
 * joins a warp after each branch, and it does not after the checks' calls and loops. So the twin joins it.
 *
 * Wherever the order among work-items can matter, there is a *step*: at a fence, at a volatile access, and at an access
 * that may race. Steps have positions, in the order in which one work-item would come to them. At a step, a work-item
 * waits until none in its warp is at an earlier one (check_step.cl). That needs no knowledge of who took which branch.
 * A loop has a step at its end, so that nobody starts the next turn early, and a call has room for those of its callee.
 * A loop that may be waiting for another work-item always has that step, and after a while `yields` there.
 *
 * That is slow while a warp is split. So the commonest code, a *fork*, is one step as a whole: an `if`, or a helper,
 * that has nothing but accesses and further such `if`s. Those who enter it together learn at each condition who stays
 * with them, and wait only for those. */
#include "frontend/lockstep.h"

#include "frontend/assembly.h"
#include "frontend/builtins.h"
#include "frontend/tree.h"

enum { MOST_POSITIONS = INT32_MAX };

static bool is_volatile(const site *s) {
    if (s->call || s->space == __CK_PRIVATE || s->space == __CK_CONSTANT) return false;
    bool found = s->pointer && s->pointer->type->element->is_volatile;
    for (node *n = s->node; n; n = enclosing_lvalue(n)) found |= n->type->is_volatile;
    return found;
}

static bool needs_order(const site *s) { return s && (s->contended || is_volatile(s)); }

/* An assignment stores after its value is computed, and a builtin touches memory after all its arguments are. */
static bool is_ordered(program *p, node *n) {
    if (n->kind == N_ASSIGN || is_step(n)) return needs_order(strip_parens(n->operands[0])->site);
    bool found = builtin_is(n, B_FENCE) || (n->kind == N_ASM && involves_warp(p, n));
    for (size_t i = 0; n->builtin && i < n->children.count; i++)
        found |= n->children.at[i]->site && n->children.at[i]->site->call && needs_order(n->children.at[i]->site);
    return found || (n->site && !n->site->call && needs_order(n->site));
}

/* Whether a node can see what another work-item does meanwhile. */
static bool watches(const node *n) {
    if (n->callee) return n->callee->body->may_wait;
    return builtin_is(n, B_FENCE) || n->kind == N_ASM || (n->site && is_volatile(n->site)) ||
           (n->site && n->site->access >= A_ATOMIC_READ && !is_discarded(n->site->call));
}

/* Whether a part of a `for` loop's body leaves alone all that its condition and its step look at. */
static bool spares_counter(const node *loop, node *part) {
    const variable *v = part->kind == N_ASSIGN || is_step(part) ? root_variable(part->operands[0]) : NULL;
    if (v && (mentions(loop->operands[0], v) || mentions(loop->operands[3], v))) return false;
    for (size_t i = 0; i < part->children.count; i++)
        if (!spares_counter(loop, part->children.at[i])) return false;
    return true;
}

static bool is_counted(const node *loop) {
    const node *condition = loop->operands[0], *step = loop->operands[3];
    return condition && step && !condition->may_wait && !step->may_wait && spares_counter(loop, loop->operands[1]);
}

/* Whether all who start on a node end it, and go through its steps in one order. */
static bool may_stand_in_fork(const node *n) {
    if (n->may_wait || n->syncs || n->has_label) return false;
    const node *body = n->owner->body;
    switch (n->kind) {
    case N_RETURN: return n->parent == body && n->rank + 1 == body->children.count;
    case N_BREAK:
    case N_CONTINUE:
    case N_GOTO: return false;
    case N_IF: return !(n->operands[1]->has_steps && n->operands[2] && n->operands[2]->has_steps);
    default:
        return !n->has_steps ||
               !(is_loop(n) || is_choice(n) || n->kind == N_SWITCH || n->kind == N_SELECTION || n->callee);
    }
}

static void mark_steps(program *p, node *n) {
    if (!n || n->unevaluated) return;
    bool leads_out = false;
    for (size_t i = 0; i < n->children.count; i++) {
        node *part = n->children.at[i];
        mark_steps(p, part);
        n->has_steps |= part->has_steps;
        n->may_wait |= part->may_wait;
        leads_out |= !part->forks && !part->unevaluated;
    }
    n->may_wait |= watches(n);
    if (is_loop(n)) {
        bool repeats = !n->operands[0] || !is_null_pointer(n->operands[0]);
        n->yields = repeats && n->may_wait && !is_counted(n);
        n->steps = n->yields || (repeats && n->has_steps);
    } else if (n->kind == N_GOTO) {
        n->steps = n->yields = n->target->begin < n->begin;
    } else {
        n->steps = n->callee ? n->callee->body->has_steps : is_ordered(p, n);
    }
    n->has_steps |= n->steps;
    n->forks = !leads_out && may_stand_in_fork(n);
}

bool opens_fork(const node *n) {
    return n->forks && n->has_steps && (n->kind == N_IF || !n->parent) && !(n->parent && n->parent->forks);
}

static void number(program *p, node *n, bool in_fork) {
    if (!n || n->unevaluated) return;
    function *f = n->owner;
    n->forks = in_fork || opens_fork(n);
    if (opens_fork(n)) n->position = (unsigned)f->positions++;
    node *const turn[] = {n->operands[2], n->operands[0], n->operands[1], n->operands[3]};
    node *const *parts = is_loop(n) ? turn : n->children.at;
    for (size_t i = 0; i < (is_loop(n) ? CLPAD_COUNT_OF(turn) : n->children.count); i++) number(p, parts[i], n->forks);
    if (n->forks) return;
    n->position = (unsigned)f->positions;
    f->positions += !n->steps ? 0 : n->callee ? n->callee->positions : 1;
    if (f->positions > MOST_POSITIONS) refuse(p, n, "it has too many paths through its calls to keep a warp together");
}

void plan_lockstep(program *p) {
    for (size_t i = 0; p->facts.warps_drift && i < p->reachable.count; i++)
        for (size_t k = 0; k < p->reachable.at[i]->nodes.count; k++)
            p->keeps_step |= is_ordered(p, p->reachable.at[i]->nodes.at[k]);
    for (size_t i = 0; p->keeps_step && i < p->reachable.count; i++) {
        function *f = p->reachable.at[i];
        mark_steps(p, f->body);
        number(p, f->body, false);
        f->takes_context |= f->body->has_steps;
    }
}
