/* Much code trusts a warp to run in lockstep. Where `warps_drift`, that holds only as far as the assembler
 * joins a warp after each branch, and it does not after the checks' calls and loops. So the twin joins it.
 *
 * Wherever the order among work-items can matter, there is a *step*: at a fence, at a volatile access, and at an access
 * that may race. Steps have positions, in the order in which one work-item would come to them. At a step, a work-item
 * waits until none in its warp is at an earlier one (emit/step.cl). That needs no knowledge of who took which branch.
 * A loop has a step at its end, so that nobody starts the next turn early, and a call has room for those of its callee.
 * A loop that may be waiting for another work-item always has that step, and after a while `yields` there.
 *
 * That is slow. So the commonest code, a *fork*, is one step as a whole: a branch, a loop or a function with no jump in
 * it, and no loop that yields. Those who enter it together learn at each condition who stays with them, and wait only
 * for those. Where the order of an `if`'s arms matters, the first *hands over* to the second.
 *
 * Reads need no order among themselves, and no write can start until the whole warp is at a step. So after a step that
 * no write follows, code that only reads is *spared* its own. */
#include "frontend/analysis/lockstep.h"

#include "frontend/analysis/assembly.h"
#include "frontend/analysis/covered.h"
#include "frontend/analysis/objects.h"
#include "frontend/clang/constants.h"
#include "frontend/ir/builtins.h"

enum { MOST_POSITIONS = INT32_MAX };

struct lockstep {
    stepping *nodes;     /* by id */
    uint64_t *positions; /* that each function takes, by id */
};

static stepping *at(const program *p, const node *n) { return &p->lockstep->nodes[n->id]; }

const stepping *stepping_of(const program *p, const node *n) {
    static const stepping none;
    return p->lockstep ? at(p, n) : &none;
}

static bool is_volatile(const site *s) {
    if (s->call || s->space == __CK_PRIVATE || s->space == __CK_CONSTANT) return false;
    bool found = s->pointer && s->pointer->type->element->is_volatile;
    for (node *n = s->node; n; n = enclosing_lvalue(n)) found |= n->type->is_volatile;
    return found;
}

/* A read of the work-item's own store is compared with nothing, but another's store may have come between the two. */
static bool needs_order(const site *s) {
    const site *store = s ? covering_store(s) : NULL;
    return s && (s->contended || is_volatile(s) || (store && store->contended));
}

/* An assignment stores after its value is computed, and a builtin touches memory after all its arguments are. */
static bool is_ordered(program *p, node *n) {
    if (n->kind == N_ASSIGN || is_step(n)) return needs_order(strip_parens(n->left)->site);
    bool found = builtin_is(n, B_FENCE) || (n->kind == N_ASM && involves_warp(p, n));
    for (size_t i = 0; n->builtin && i < n->children.count; i++)
        found |= n->children.at[i]->site && n->children.at[i]->site->call && needs_order(n->children.at[i]->site);
    return found || (n->site && !n->site->call && needs_order(n->site));
}

/* Whether a node can see what another work-item does meanwhile. */
static bool watches(const program *p, const node *n) {
    if (n->callee) return at(p, n->callee->body)->may_wait;
    return builtin_is(n, B_FENCE) || n->kind == N_ASM || (n->site && is_volatile(n->site)) ||
           (n->site && n->site->access >= A_ATOMIC_READ && !is_discarded(n->site->call));
}

/* Whether it assigns to what a `for` loop's condition or step looks at. */
static bool disturbs_counter(const node *n, const void *wanted) {
    const node *loop = wanted;
    const variable *v = changed_lvalue(n) ? root_variable(changed_lvalue(n)) : NULL;
    return v && (mentions(loop->condition, v) || mentions(loop->step, v));
}

static bool is_counted(const program *p, const node *loop) {
    const node *condition = loop->condition, *step = loop->step;
    return condition && step && !at(p, condition)->may_wait && !at(p, step)->may_wait &&
           !find_node(loop->body, disturbs_counter, loop);
}

static bool is_vector(const node *n) { return n->type && n->type->kind == T_VECTOR; }

/* With vectors, all operands are evaluated. */
bool parts_warp(const program *p, const node *n) {
    if (is_loop(n)) return at(p, n)->steps;
    if (n->kind == N_IF) return at(p, n)->has_steps;
    if (!is_choice(n) || is_vector(n->condition) || (n->kind == N_BINARY && is_vector(n))) return false;
    return at(p, n->then)->has_steps || (n->children.count == 3 && at(p, n->otherwise)->has_steps);
}

bool hands_over(const program *p, const node *n) {
    if (!is_choice(n) || n->children.count != 3) return false;
    const stepping *first = at(p, n->then), *second = at(p, n->otherwise);
    return first->has_steps && second->has_steps && (first->disturbs || second->disturbs);
}

/* Whether all who start on a node end it, and go through its steps in one order. */
static bool may_stand_in_fork(const program *p, const node *n) {
    if (at(p, n)->yields || n->syncs || n->has_label) return false;
    const node *body = n->owner->body;
    switch (n->kind) {
    case N_RETURN: return n->parent == body && n->rank + 1 == body->children.count;
    case N_BREAK:
    case N_CONTINUE:
    case N_GOTO:
    case N_ASM: return false;
    case N_CONDITIONAL: return !hands_over(p, n);
    case N_DO: return !at(p, n)->steps;
    case N_WHILE:
    case N_FOR: return !at(p, n)->has_steps || (at(p, n)->steps && !(n->start && at(p, n->start)->has_steps));
    default: return !at(p, n)->has_steps || !(n->kind == N_SWITCH || n->kind == N_SELECTION || n->callee);
    }
}

static bool is_plain_read(const node *n) { return n->site && !n->site->call && n->site->access == A_READ; }

static void mark_steps(program *p, node *n) {
    if (!n || n->unevaluated) return;
    bool leads_out = false;
    for (size_t i = 0; i < n->children.count; i++) {
        node *part = n->children.at[i];
        mark_steps(p, part);
        at(p, n)->has_steps |= at(p, part)->has_steps;
        at(p, n)->may_wait |= at(p, part)->may_wait;
        at(p, n)->disturbs |= at(p, part)->disturbs;
        leads_out |= !at(p, part)->forks && !part->unevaluated;
    }
    at(p, n)->may_wait |= watches(p, n);
    if (is_loop(n)) {
        bool repeats = !n->condition || !is_null_pointer(n->condition);
        at(p, n)->yields = repeats && at(p, n)->may_wait && !is_counted(p, n);
        at(p, n)->steps = at(p, n)->yields || (repeats && at(p, n)->has_steps);
    } else if (n->kind == N_GOTO) {
        at(p, n)->steps = at(p, n)->yields = n->target->begin < n->begin;
    } else {
        at(p, n)->steps = n->callee ? at(p, n->callee->body)->has_steps : is_ordered(p, n);
    }
    at(p, n)->has_steps |= at(p, n)->steps;
    at(p, n)->disturbs |= n->syncs || n->has_label || n->kind == N_ASM || at(p, n)->yields ||
                          (at(p, n)->steps && !is_loop(n) && !is_plain_read(n));
    at(p, n)->forks = !leads_out && may_stand_in_fork(p, n);
}

bool opens_fork(const program *p, const node *n) {
    return at(p, n)->forks && at(p, n)->has_steps && (parts_warp(p, n) || !n->parent) &&
           !(n->parent && at(p, n->parent)->forks);
}

static void number(program *p, node *n, bool in_fork) {
    if (!n || n->unevaluated) return;
    uint64_t *positions = &p->lockstep->positions[n->owner->id];
    at(p, n)->forks = in_fork || opens_fork(p, n);
    if (opens_fork(p, n)) at(p, n)->position = (unsigned)(*positions)++;
    node *const turn[] = {n->start, n->condition, n->body, n->step};
    node *const *parts = is_loop(n) ? turn : n->children.at;
    for (size_t i = 0; i < (is_loop(n) ? CLPAD_COUNT_OF(turn) : n->children.count); i++)
        number(p, parts[i], at(p, n)->forks);
    if (at(p, n)->forks) return;
    at(p, n)->position = (unsigned)*positions;
    *positions += !at(p, n)->steps ? 0 : n->callee ? p->lockstep->positions[n->callee->id] : 1;
    if (*positions > MOST_POSITIONS) refuse(p, n, "it has too many paths through its calls to keep a warp together");
}

static void spare_all(program *p, node *n) {
    at(p, n)->is_spared = true;
    for (size_t i = 0; i < n->children.count; i++) spare_all(p, n->children.at[i]);
}

static bool spare(program *p, node *n, bool is_calm);

/* The loop's step comes before each test. */
static bool spare_in_loop(program *p, node *n, bool is_calm) {
    spare(p, n->start, is_calm);
    bool is_stepped = at(p, n)->steps && !at(p, n)->yields && !n->has_label;
    bool is_tested = spare(p, n->condition, is_stepped);
    spare(p, n->body, is_tested && n->kind != N_DO);
    spare(p, n->step, false);
    return is_stepped && n->kind != N_DO && !at(p, n)->disturbs;
}

/* Whether the parts that matter here are all evaluated, in the order of the text. */
static bool is_sequence(const program *p, const node *n) {
    if (n->kind == N_ASSIGN || n->kind == N_INDEX)
        return !at(p, n->children.at[0])->has_steps || !at(p, n->children.at[1])->has_steps;
    bool holds = n->kind != N_SWITCH && n->kind != N_SELECTION && n->kind != N_ASM && !(n->type && n->syncs);
    for (size_t i = 0; i < n->children.count; i++) holds &= n->children.at[i]->kind != N_DESIGNATED;
    return holds;
}

/* The store to an assignment's target comes after both sides, and so does not count. */
static bool has_disturbing_part(const program *p, const node *n) {
    for (size_t i = 0; i < n->children.count; i++) {
        const node *part = n->children.at[i];
        bool is_target = n->kind == N_ASSIGN && part == n->left && part->site;
        if (is_target ? has_disturbing_part(p, part) : at(p, part)->disturbs) return true;
    }
    return false;
}

static bool spare_in_parts(program *p, node *n, bool is_calm) {
    size_t in_order = is_choice(n) ? 1 : is_sequence(p, n) ? n->children.count : 0;
    if (!in_order) is_calm &= !has_disturbing_part(p, n);
    for (size_t i = 0; i < n->children.count; i++) {
        bool after = spare(p, n->children.at[i], is_calm);
        if (i < in_order) is_calm = after;
        if (i >= in_order && is_choice(n)) is_calm &= !at(p, n->children.at[i])->disturbs;
    }
    return is_calm;
}

/* `is_calm` says that on every way to `n` there is a step, and no write at any position from there to here. Returns
 * whether that holds after it. */
static bool spare(program *p, node *n, bool is_calm) {
    if (!n || n->unevaluated) return is_calm;
    stepping *own = at(p, n);
    if (!own->disturbs && (is_calm || !own->has_steps)) {
        if (own->has_steps) spare_all(p, n);
        return is_calm;
    }
    if (is_loop(n)) return spare_in_loop(p, n, is_calm);
    is_calm = n->kind != N_LABEL && n->kind != N_CASE && (is_calm || opens_fork(p, n));
    is_calm = spare_in_parts(p, n, is_calm);
    if (own->steps) return is_plain_read(n) || builtin_is(n, B_FENCE);
    return is_calm && !n->syncs && n->kind != N_ASM;
}

bool steps_only_for_local_memory(program *p) {
    for (size_t i = 0; i < p->reachable.count; i++)
        for (size_t k = 0; k < p->reachable.at[i]->nodes.count; k++) {
            const node *n = p->reachable.at[i]->nodes.at[k];
            if (builtin_is(n, B_FENCE) || n->kind == N_ASM || involves_sub_group(n) ||
                (needs_order(n->site) && !touches_only_local(p, n->site)))
                return false;
        }
    return true;
}

void plan_lockstep(program *p) {
    bool is_needed = false;
    for (size_t i = 0; p->facts.warps_drift && i < p->reachable.count; i++)
        for (size_t k = 0; k < p->reachable.at[i]->nodes.count; k++)
            is_needed |= is_ordered(p, p->reachable.at[i]->nodes.at[k]);
    if (!is_needed) return;
    struct lockstep *all = NEW(p, struct lockstep);
    *all = (struct lockstep){allocate(p, p->node_count + 1, sizeof *all->nodes),
                             allocate(p, p->reachable.count, sizeof *all->positions)};
    p->lockstep = all;
    for (size_t i = 0; i < p->reachable.count; i++) {
        function *f = p->reachable.at[i];
        mark_steps(p, f->body);
        number(p, f->body, false);
        spare(p, f->body, false);
        f->takes_context |= at(p, f->body)->has_steps;
    }
}
