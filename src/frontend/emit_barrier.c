/* Rewrites barriers. Each keeps its own fences and scope, and gains those that the shadow and the votes need. One that
 * orders local memory ends an epoch. */
#include "frontend/emit.h"

#include "frontend/sites.h"

#define ORDERS_LOCAL "(__ck_flags & CLK_LOCAL_MEM_FENCE) != 0"

static node *scope_of(const node *call) { return call->children.count > 1 ? call->children.at[1] : NULL; }

static const char *barrier_text(emitter *e, const node *call, const char *flags, const char *added) {
    const char *scope = scope_of(call) ? format(e->p, ", %s", emit(e, scope_of(call))) : "";
    return format(e->p, "%s%s((%s) | %s%s); ", emit_gathering(e), call->name, flags, added, scope);
}

static const char *end_epoch(emitter *e, const node *call, const char *ends) {
    return call->control->ends_stamped_epoch ? format(e->p, "__ck_next_epoch(__ck, %s); ", ends) : "";
}

const char *emit_barrier(emitter *e, node *call) {
    bool fences, known = known_fence(call, &fences), shadows = e->p->shadow_sites.count && fences;
    if (!shadows && !e->p->keeps_step) return emit_parts(e, call);
    const char *flags = emit(e, call->children.at[0]);
    return format(e->p, "({ %s%s%s})", known ? "" : format(e->p, "uint __ck_flags = (%s); ", flags),
                  barrier_text(e, call, known ? flags : "__ck_flags", shadows ? "__CK_SHADOW_FENCE" : "0"),
                  shadows ? end_epoch(e, call, known ? "true" : ORDERS_LOCAL) : "");
}

const char *emit_predicated_barrier(emitter *e, node *call) {
    program *p = e->p;
    bool fences, known = known_fence(call, &fences);
    if (scope_of(call) && !scope_of(call)->foldable)
        refuse(p, call, "a barrier's scope is no constant, and part of a group may miss it");
    const char *setup = known ? "" : format(p, "uint __ck_flags = %s; ", emit_unless_off(e, call->children.at[0]));
    const char *orders = !known ? ORDERS_LOCAL : fences ? "true" : "false";
    const char *barrier = barrier_text(e, call, known ? emit(e, call->children.at[0]) : "__ck_flags",
                                       "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE");
    call->emitted = "((void)0)";
    if (!e->f->may_split)
        return format(p, "{ %s%s%s}\n", setup, barrier, end_epoch(e, call, format(p, "!__ck->off && %s", orders)));
    return format(p, "{ %s__ck_arrive(__ck, !(%s)); %sbool __ck_met = __ck_meet(__ck, %u, %d); %s}\n", setup, orders,
                  barrier, call->control->id, !known || !fences, end_epoch(e, call, "__ck_met"));
}
