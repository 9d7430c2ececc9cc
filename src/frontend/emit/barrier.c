/* Rewrites barriers. Each keeps its own fences and scope, and gains those that the checks and the votes need. */
#include "frontend/emit/emit.h"

#include "frontend/analysis/sites.h"
#include "frontend/analysis/uniformity.h"
#include "frontend/clang/constants.h"

#define ORDERS_LOCAL "(__ck_flags & CLK_LOCAL_MEM_FENCE) != 0"

static const node *scope_of(const node *call) { return call->children.count > 1 ? call->children.at[1] : NULL; }

/* Flags that are not `known` have been put into __ck_flags. */
static void put_call(emitter *e, const node *call, bool known, const char *added) {
    put_gathering(e);
    PUT(e, known ? "$name(($flags) | $added" : "$name((__ck_flags) | $added", WITH(name, call->name),
        NODE(flags, call->children.at[0]), WITH(added, added));
    PUT(e, scope_of(call) ? ", $scope); " : "); ", NODE(scope, scope_of(call)));
}

static const char *added_fences(emitter *e) {
    const char *all = NULL;
    FOR_CHECKS(check, e->p, fence) {
        const char *own = check->fence(e->p);
        if (own) all = all ? TEXT(e, "$all | $own", WITH(all, all), WITH(own, own)) : own;
    }
    return all;
}

static void put_notice(emitter *e, const node *call, const char *orders) {
    FOR_CHECKS(check, e->p, after_barrier) check->after_barrier(e, call, orders);
}

static const char *flags_of(emitter *e, const node *call) {
    int64_t value;
    return constant_value(call->children.at[0], &value) ? TEXT(e, "$value", WITH(value, (uint64_t)value))
                                                        : "__ck_flags";
}

static const char *counting(emitter *e, const node *call) {
    const char *flags = flags_of(e, call), *all = "";
    FOR_CHECKS(check, e->p, count_barrier) {
        const char *own = check->count_barrier(e, flags);
        if (own) all = TEXT(e, "$all$own", WITH(all, all), WITH(own, own));
    }
    return all;
}

void put_barrier(emitter *e, const node *call) {
    bool fences, known = known_fence(call, &fences);
    const char *added = fences ? added_fences(e) : NULL, *count = counting(e, call);
    if (!added && !*count && !e->p->lockstep) {
        put_parts(e, call);
        return;
    }
    PUT(e, known ? "({ " : "({ uint __ck_flags = ($flags); ", NODE(flags, call->children.at[0]));
    put_call(e, call, known, added ? added : "0");
    if (added) put_notice(e, call, known ? "true" : ORDERS_LOCAL);
    PUT(e, "$count})", WITH(count, count));
}

/* Every work-item of the sub-group comes here, also one that is turned off. */
void put_sub_group_barrier(emitter *e, const node *call) {
    bool known = known_fence(call, &(bool){false});
    PUT(e, known ? "({ " : "({ uint __ck_flags = ($flags); ", NODE(flags, call->children.at[0]));
    put_call(e, call, known, "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE");
    FOR_CHECKS(check, e->p, after_sub_group_barrier) check->after_sub_group_barrier(e, flags_of(e, call));
    put(e, "})");
}

void put_predicated_barrier(emitter *e, const node *call) {
    bool fences, known = known_fence(call, &fences), votes = uniformity_of(e->p, e->f)->may_split;
    if (scope_of(call) && !scope_of(call)->foldable)
        refuse(e->p, call, "a barrier's scope is no constant, and part of a group may miss it");
    hole orders = WITH(orders, !known ? ORDERS_LOCAL : fences ? "true" : "false");
    PUT(e, known ? "{ " : "{ uint __ck_flags = $flags; ", PART(flags, put_unless_off, call->children.at[0]));
    if (votes) PUT(e, "__ck_arrive(__ck, !($orders)); ", orders);
    put_call(e, call, known, "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE");
    if (votes)
        PUT(e, "bool __ck_met = __ck_meet(__ck, $site, $doubt); ", WITH(site, call->control->id),
            WITH(doubt, !known || !fences));
    put_notice(e, call, TEXT(e, votes ? "__ck_met" : "!__ck->off && $orders", orders));
    PUT(e, "$count}\n", WITH(count, counting(e, call)));
    treatment_of(e, call)->stand_in = "((void)0)";
}
