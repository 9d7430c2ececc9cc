#include "checks/order/plan.h"

#include "frontend/analysis/objects.h"
#include "frontend/analysis/sites.h"
#include "frontend/clang/constants.h"
#include "frontend/emit/hooks.h"
#include "frontend/ir/builtins.h"

#include <fnmatch.h>
#include <string.h>

/* As clang numbers memory_order and memory_scope. */
enum { RELAXED, CONSUME, ACQUIRE, RELEASE, ACQUIRE_RELEASE, SEQUENTIAL };
enum { SCOPE_ITEM, SCOPE_GROUP, SCOPE_DEVICE, SCOPE_ALL_DEVICES, SCOPE_SUB_GROUP };
enum { BOTH = __CK_COVERS_LOCAL | __CK_COVERS_GLOBAL };

static int64_t argument_or(const node *call, size_t index, int64_t otherwise) {
    int64_t value;
    return index < call->children.count && constant_value(call->children.at[index], &value) ? value : otherwise;
}

static ordering of_order(int64_t order, int64_t scope, unsigned covers) {
    if (scope == SCOPE_ITEM) order = RELAXED;
    return (ordering){order >= RELEASE, order != RELAXED && order != RELEASE, covers,
                      scope == SCOPE_DEVICE || scope == SCOPE_ALL_DEVICES ? __CK_TO_DEVICE : __CK_TO_GROUP};
}

static bool matches(const char *text, const char *pattern) { return !fnmatch(pattern, text, FNM_EXTMATCH); }

bool describe_fence(program *p, const node *n, ordering *fence) {
    if (n->kind == N_ASM) {
        const char *text = text_of(p, n);
        *fence = of_order(SEQUENTIAL, strstr(text, ".cta") ? SCOPE_GROUP : SCOPE_DEVICE, BOTH);
        return strstr(text, "membar.") || strstr(text, "fence.");
    }
    if (!builtin_is(n, B_FENCE) || strstr(n->name, "signal_fence")) return false;
    unsigned covers = (unsigned)argument_or(n, 0, BOTH) & BOTH;
    if (strstr(n->name, "mem_fence"))
        *fence = (ordering){*n->name != 'r', *n->name != 'w', covers, __CK_TO_DEVICE_PERHAPS};
    else if (is(n->name, "atomic_work_item_fence"))
        *fence = of_order(argument_or(n, 1, SEQUENTIAL), argument_or(n, 2, SCOPE_DEVICE), covers);
    else if (is(n->name, "__spirv_MemoryBarrier"))
        *fence = of_order(SEQUENTIAL, SCOPE_DEVICE, BOTH);
    else
        *fence = of_order(argument_or(n, 0, SEQUENTIAL), SCOPE_DEVICE, BOTH);
    return true;
}

/* OpenCL C 1 has no way to ask for an acquire, so code that was written for it takes the atomic for one. */
ordering describe_atomic(const site *s) {
    const node *call = s->call;
    if (matches(call->name, "atom?(ic)_@(add|sub|inc|dec|min|max|and|or|xor|xchg|cmpxchg)"))
        return of_order(ACQUIRE, SCOPE_DEVICE, BOTH);
    if (clpad_starts_with(call->name, "__sync_")) return of_order(SEQUENTIAL, SCOPE_DEVICE, BOTH);
    bool swaps = swap_kind_of(call) != NO_SWAP;
    size_t at = matches(call->name, "*@(load|flag_)*") ? 1 : !swaps ? 2 : strstr(call->name, "exchange_n") ? 4 : 3;
    ordering own = of_order(argument_or(call, at, SEQUENTIAL), argument_or(call, at + 1 + swaps, SCOPE_DEVICE), BOTH);
    own.acquires |= swaps && argument_or(call, at + 1, SEQUENTIAL) != RELAXED;
    own.releases &= !strstr(call->name, "load");
    return own;
}

bool sees_releases(const site *s) { return s->call->type->kind != T_VOID && !is_discarded(s->call); }

const clpad_order_part *order_of(const program *p) { return p->check_state[CLPAD_CHECK_order]; }

static bool may_be_local(const program *p, const site *s) {
    bool found = s->space == __CK_LOCAL;
    FOR_MEMBERS(target, &s->targets)
    found |= s->space == __CK_GENERIC && (target == TARGET_UNKNOWN || target_object(p, target)->space == __CK_LOCAL);
    return found;
}

static void give_fences_context(program *p) {
    ordering fence;
    for (size_t i = 0; i < p->reachable.count; i++)
        for (size_t k = 0; k < p->reachable.at[i]->nodes.count; k++)
            p->reachable.at[i]->takes_context |= describe_fence(p, p->reachable.at[i]->nodes.at[k], &fence);
    pass_context_down(p);
}

/* It takes an atomic in local memory to order local memory. */
void plan_order(program *p) {
    clpad_order_part *part = p->check_state[CLPAD_CHECK_order] = NEW(p, clpad_order_part);
    unsigned covered = 0, seen = 0;
    for (size_t i = 0; i < p->reachable.count; i++)
        for (size_t k = 0; k < p->reachable.at[i]->nodes.count; k++) {
            const node *n = p->reachable.at[i]->nodes.at[k];
            ordering own = {0};
            part->has_barriers |= builtin_is(n, B_BARRIER);
            if (n->site && n->site->access >= A_ATOMIC_READ) {
                own = describe_atomic(n->site);
                if (sees_releases(n->site)) seen |= may_be_local(p, n->site) ? BOTH : __CK_COVERS_GLOBAL;
            } else if (!describe_fence(p, n, &own)) {
                continue;
            }
            if (own.releases) covered |= own.covers;
        }
    part->has_sub_groups = p->has_sub_group_barriers && (is_on(p, CLPAD_CHECK_race) || is_on(p, CLPAD_CHECK_global));
    part->orders_local = covered & seen & __CK_COVERS_LOCAL && is_on(p, CLPAD_CHECK_race);
    part->orders_global = covered & seen & __CK_COVERS_GLOBAL && is_on(p, CLPAD_CHECK_global);
    if (part->orders_local || part->orders_global) give_fences_context(p);
}

uint64_t party_size(const program *p) {
    uint64_t items = (uint64_t)json_integer_value(json_object_get(p->request, "lockstep")) & 0xFFFF;
    return !items ? 1 : items < p->max_group_size ? items : p->max_group_size;
}
