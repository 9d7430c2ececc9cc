/* Checks change what an optimiser makes of a kernel, and some drivers do not take all that it can make.
 *
 * - `misreads_conditions`: a chain of conditions that covers every value becomes a switch whose default is unreachable.
 *   The driver takes that for a way out of the kernel, and lets all work-items follow the first. So conditions are
 *   veiled: mixed with a zero that is known only once the loops over the work-items are made. A loop with a barrier
 *   that gains a second way out has all that follows it copied, so the condition of a predicated loop is veiled too.
 *   It also takes the start of any loop for a place that all work-items pass equally often, and runs a loop inside that
 *   in step. So where they may not, the body is gated: it stands under a condition that seems to depend on the id.
 * - `inlines_id_users`: a helper that asks for an id or a size is inlined into all its callers, and they into theirs.
 *   Plain copies mostly fold into each other and checked ones do not, so a helper with many paths to it stays apart.
 * - Unless `warps_drift` or `runs_items_in_turn`, work-items may be the lanes of one vector. A loop that takes and
 * gives up a lock then ends only if the optimiser leaves its body inside it, so it is not told what the test will find.
 * - On any driver, such a helper is not inlined at all if each copy would bring many checks along. */
#include "frontend/analysis/workarounds.h"

#include "frontend/analysis/moves.h"
#include "frontend/analysis/uniformity.h"
#include "frontend/ir/builtins.h"

enum { MOST_INLINED_COPIES = 16, MANY_CHECKS = 64 };

struct workarounds {
    uint64_t *call_paths; /* from the kernel to each function, by id, up to some large number */
    uint64_t *checks;     /* likewise, in each function once its callees are inlined */
    bool *takes_lock;     /* likewise: it uses the result of an atomic */
    bool keeps_range;
};

bool is_veiled(const program *p, const node *n) {
    const node *user = n->parent;
    if (!p->facts.misreads_conditions || !user || user->condition != n || n->foldable || n->unevaluated) return false;
    bool is_branch =
        user->kind == N_IF || user->kind == N_SWITCH || (user->kind == N_CONDITIONAL && user->children.count == 3);
    return is_branch && n->type->kind == T_INTEGER;
}

static bool may_loop(const node *n, const void *unused) {
    (void)unused;
    return is_loop(n) || n->callee;
}

bool is_gated(const program *p, const node *n) {
    const node *loop = n->parent;
    return p->facts.misreads_conditions && loop && is_loop(loop) && loop->body == n && !loop->syncs &&
           !n->unevaluated && p->uniformity->scattering[loop->id] && find_node(n, may_loop, NULL);
}

static bool takes_lock(const node *n, const void *in_function) {
    return n->site ? n->site->access == A_ATOMIC_UPDATE && !is_discarded(n->site->call)
                   : n->callee && ((const bool *)in_function)[n->callee->id];
}

bool may_wait_for_lane(const program *p, const node *loop) {
    return !p->facts.warps_drift && !p->facts.runs_items_in_turn && loop->condition && !loop->condition->foldable &&
           find_node(loop->body, takes_lock, p->workarounds->takes_lock);
}

static bool has_namesake(const program *p, const function *f) {
    for (size_t i = 0; i < p->units.count; i++) {
        const unit *u = p->units.at[i];
        for (size_t k = 0; u != f->unit && k < u->declarations.count; k++)
            if (token_is(u, token_from(u, u->declarations.at[k].name_at), f->name)) return true;
    }
    return false;
}

/* The checks can make a static helper too large to inline. If the optimiser then folds the address of a local variable
 * into it, a driver that `folds_local_addresses` miscompiles the kernel. */
bool must_be_exported(const program *p, const function *f) {
    if (!p->facts.folds_local_addresses || !f->is_static) return false;
    bool has_local_variable = p->moves->lent_bytes, may_take_it = false;
    for (size_t i = 0; i < p->kernel->variables.count; i++)
        has_local_variable |= p->kernel->variables.at[i]->type->space == __CK_LOCAL;
    for (size_t i = 0; i < f->parameters.count; i++) {
        const type *t = f->parameters.at[i]->type;
        may_take_it |= t->kind == T_RECORD ||
                       (is_pointer(t) && (t->element->space == __CK_LOCAL || t->element->space == __CK_GENERIC));
    }
    return has_local_variable && may_take_it && !has_namesake(p, f);
}

/* A work-item that is turned off skips assignments, so in a predicated function any variable may be the merge that
 * a driver which `loses_merged_vectors` gets wrong. Arithmetic on it is safe; a copy, bare or in a struct, is not. */
bool copies_skippable_vector(const program *p, const node *n) {
    if (!p->facts.loses_merged_vectors || !uniformity_of(p, n->owner)->predicated || n->kind != N_IMPLICIT ||
        n->parent->kind == N_BINARY || n->foldable)
        return false;
    node *source = n->operand;
    const type *t = source->type;
    bool wide = t && (t->kind == T_VECTOR || t->kind == T_RECORD) && t->size == 16 && t->align == 16;
    const variable *v = wide && is_lvalue(source) ? root_variable(source) : NULL;
    return v && v->type->space == __CK_PRIVATE;
}

static uint64_t *count_call_paths(program *p) {
    uint64_t *paths = allocate(p, p->reachable.count, sizeof *paths);
    paths[p->kernel->id] = 1;
    for (size_t i = p->reachable.count; i--;) {
        const function *f = p->reachable.at[i];
        if (paths[i] > UINT32_MAX) paths[i] = UINT32_MAX;
        for (size_t k = 0; k < f->nodes.count; k++)
            if (f->nodes.at[k]->callee) paths[f->nodes.at[k]->callee->id] += paths[i];
    }
    return paths;
}

static bool has_many_copies(const program *p, const function *f) {
    return p->workarounds->call_paths[f->id] > MOST_INLINED_COPIES && !f->syncs;
}

bool stays_apart(const program *p, const function *f) { return p->facts.inlines_id_users && has_many_copies(p, f); }

bool is_never_inlined(const program *p, const function *f) {
    return has_many_copies(p, f) && p->workarounds->checks[f->id] >= MANY_CHECKS;
}

static uint64_t count_checks(const program *p, const function *f) {
    uint64_t count = 0;
    for (size_t i = 0; i < f->nodes.count && count < UINT32_MAX; i++) {
        const node *n = f->nodes.at[i];
        count += n->site && !n->site->proved;
        if (n->callee) count += is_never_inlined(p, n->callee) ? 1 : p->workarounds->checks[n->callee->id];
    }
    return count;
}

bool keeps_range(const program *p) { return p->workarounds->keeps_range; }

/* What lives across a barrier is kept for every work-item, in room that is not used twice. */
uint64_t stack_bytes(const program *p) {
    enum { FOR_CONTEXT = 512, FOR_VARIABLE = 8, FOR_REFERENCE = 48, FOR_BARRIER = 64, FOR_SITE = 8 };
    if (!p->facts.keeps_groups_on_stack || !p->kernel->syncs) return 0;
    double bytes = FOR_CONTEXT + (double)(p->recalls ? 2 * FOR_REFERENCE * p->objects.count : 0);
    for (size_t i = 0; i < p->reachable.count; i++) {
        const function *f = p->reachable.at[i];
        uint64_t own = 0;
        for (size_t k = 0; f->syncs && k < f->variables.count; k++) {
            const variable *v = f->variables.at[k];
            if (v->type->space != __CK_LOCAL && !v->is_static)
                own += v->type->size + (is_pointer(v->type) ? FOR_REFERENCE : FOR_VARIABLE);
        }
        for (size_t k = 0; f->syncs && k < f->nodes.count; k++)
            own += f->nodes.at[k]->builtin && waits_for_group(p, f->nodes.at[k]) ? FOR_BARRIER
                   : f->nodes.at[k]->site                                        ? FOR_SITE
                                                                                 : 0;
        bytes += (double)own * (p->needs.private_states ? 3 : 1) * (double)p->workarounds->call_paths[i];
    }
    return bytes < UINT32_MAX ? (uint64_t)bytes : UINT32_MAX;
}

void plan_workarounds(program *p) {
    struct workarounds *all = NEW(p, struct workarounds);
    all->call_paths = count_call_paths(p);
    all->checks = allocate(p, p->reachable.count, sizeof *all->checks);
    all->takes_lock = allocate(p, p->reachable.count, sizeof *all->takes_lock);
    p->workarounds = all;
    for (size_t i = 0; i < p->reachable.count; i++) {
        function *f = p->reachable.at[i];
        all->checks[i] = count_checks(p, f);
        all->takes_lock[i] = find_node(f->body, takes_lock, all->takes_lock);
        for (size_t k = 0; k < f->nodes.count; k++) {
            const node *n = f->nodes.at[k];
            bool asks = stays_apart(p, f) && is_work_item_query(n);
            all->keeps_range |= asks;
            f->takes_context |= asks || is_veiled(p, n) || is_gated(p, n) || (n->callee && n->callee->takes_context);
        }
    }
}
