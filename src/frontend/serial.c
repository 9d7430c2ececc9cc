/* PoCL optimises a kernel, and only then turns what lies between its barriers into loops over the work-items. Checks
 * change what the optimiser makes of a kernel, and PoCL does not take everything that it can make:
 *
 * - A chain of conditions that covers every value becomes a switch whose default is unreachable. PoCL 3.1 takes that
 *   for a way out of the kernel, and lets all work-items follow the first. So conditions are veiled: mixed with a zero
 *   that is known only once those loops are made.
 * - A loop with a barrier that gains a second way out has all that follows it copied. So the condition of a predicated
 *   loop is veiled too.
 * - A helper that asks for an id or a size is inlined into all its callers, and they into theirs. Plain copies mostly
 *   fold into each other and checked ones do not, so a helper with many paths to it stays apart, and asks the context.
 */
#include "frontend/serial.h"

#include "frontend/builtins.h"
#include "frontend/tree.h"
#include "frontend/types.h"

enum { MOST_INLINED_COPIES = 16 };

bool is_veiled(const program *p, const node *n) {
    const node *user = n->parent;
    if (!p->facts.misreads_conditions || !user || user->operands[0] != n || n->foldable || n->unevaluated) return false;
    bool is_branch =
        user->kind == N_IF || user->kind == N_SWITCH || (user->kind == N_CONDITIONAL && user->children.count == 3);
    return is_branch && n->type->kind == T_INTEGER;
}

static void count_call_paths(program *p) {
    p->kernel->call_paths = 1;
    for (size_t i = p->reachable.count; i--;) {
        function *f = p->reachable.at[i];
        if (f->call_paths > UINT32_MAX) f->call_paths = UINT32_MAX;
        for (size_t k = 0; k < f->nodes.count; k++)
            if (f->nodes.at[k]->callee) f->nodes.at[k]->callee->call_paths += f->call_paths;
    }
}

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
            own += builtin_syncs(f->nodes.at[k]->builtin) ? FOR_BARRIER : f->nodes.at[k]->site ? FOR_SITE : 0;
        bytes += (double)own * (double)f->call_paths;
    }
    return bytes < UINT32_MAX ? (uint64_t)bytes : UINT32_MAX;
}

void plan_serial(program *p) {

    count_call_paths(p);
    for (size_t i = 0; i < p->reachable.count; i++) {
        function *f = p->reachable.at[i];
        f->stays_apart = p->facts.inlines_id_users && f->call_paths > MOST_INLINED_COPIES && !f->syncs;
        for (size_t k = 0; k < f->nodes.count; k++) {
            const node *n = f->nodes.at[k];
            bool asks = f->stays_apart && is_work_item_query(n);
            p->keeps_range |= asks;
            f->takes_context |= asks || is_veiled(p, n) || (n->callee && n->callee->takes_context);
        }
    }
}
