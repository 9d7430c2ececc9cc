/* In a predicated function a work-item that is turned off skips a statement, but must still come to its barriers.
 * So each call that may reach one is made first, by all, and the statement then uses the result. */
#include "frontend/emit/emit.h"

#include "frontend/analysis/uniformity.h"
#include "frontend/clang/constants.h"
#include "frontend/clang/types.h"
#include "frontend/ir/builtins.h"

unsigned resume_point(const node *n, unsigned which) { return 2 * n->id + which; }

const char *turn_off(emitter *e, const node *cause, unsigned until) {
    return TEXT(e, "{ __ck->off = $until; __ck->why = $site; }", WITH(until, until), WITH(site, cause->control->id));
}

void put_unless_off(emitter *e, const node *n) {
    treatment_of(e, n)->traced |= is_pointer(n->type);
    const char *name = TEXT(e, "__ck_g$id", WITH(id, n->id));
    put(e, "({ ");
    put_zeroed(e, n->type, PART(like, put_unguarded, n), name);
    PUT(e, "if (!__ck->off) $name = ($value); $name; })", WITH(name, name), PART(value, put_unguarded, n));
}

/* Makes the reads, calls and assignments in `n` now. Arithmetic on them stays, so that it is fused as before. */
static void evaluate_early(emitter *e, const node *n) {
    if (n->unevaluated || n->foldable || treatment_of(e, n)->stand_in) return;
    bool is_value = n->type && n->type->kind != T_VOID && n->type->kind != T_ARRAY && n->type->kind != T_OPAQUE;
    bool reads = n->kind == N_IMPLICIT && is_lvalue(n->operand) && !decayed_array(n);
    bool acts = n->kind == N_CALL || changed_lvalue(n) || n->kind == N_STATEMENT_VALUE || n->kind == N_SELECTION ||
                is_choice(n) || n->op == OP_COMMA;
    if (is_value && (reads || acts)) {
        const char *name = TEXT(e, "__ck_e$id", WITH(id, n->id));
        PUT(e, "__auto_type $name = $value;\n", WITH(name, name), PART(value, put_unless_off, n));
        treatment_of(e, n)->stand_in = name;
        return;
    }
    for (size_t i = 0; i < n->children.count && !acts; i++) evaluate_early(e, n->children.at[i]);
}

/* What stands before such a call is evaluated before it, in clang's order: from the left, but a scalar before the place
 * that it is assigned to. */
static void hoist_children(emitter *e, const node *n) {
    bool backwards = n->kind == N_ASSIGN && n->type->kind != T_RECORD;
    size_t count = n->children.count, left = 0;
    for (size_t i = 0; i < count; i++) left += n->children.at[i]->syncs && !n->children.at[i]->unevaluated;
    for (size_t i = 0; left; i++) {
        const node *child = n->children.at[backwards ? count - 1 - i : i];
        left -= child->syncs && !child->unevaluated;
        hoist(e, child);
        if (left) evaluate_early(e, child);
    }
}

/* The argument of a call that turned-off work-items make too, for whom it is not evaluated. */
static bool needs_guard(const node *argument) {
    const node *plain = strip(argument);
    return !argument->foldable && !is_null_pointer(argument) && (plain->kind != N_VARIABLE || plain->site);
}

static void put_hoisted(emitter *e, const node *call) {
    if (is_pointer(call->type))
        put_traced(e, call, put_construct);
    else
        put_construct(e, call);
}

/* What stands before a builtin that a work-item which is turned off does not call. Where part of a sub-group comes,
 * that part makes the call, as it does in the plain kernel. */
static void put_admission(emitter *e, const node *call, bool admits_all) {
    const function_uniformity *own = uniformity_of(e->p, e->f);
    bool is_of_lanes = builtin_syncs_lanes(call->builtin);
    hole id = WITH(site, call->control->id);
    if (is_of_lanes && own->lanes_may_split) PUT(e, "__ck_meet_lanes(__ck, $site); ", id);
    if (!admits_all) PUT(e, !is_of_lanes && own->may_split ? "if (__ck_agree(__ck, $site)) " : "if (!__ck->off) ", id);
}

static void hoist_call(emitter *e, const node *n) {
    bool admits_all = n->callee || builtin_is(n, B_SUB_GROUP_BARRIER) ||
                      (builtin_is(n, B_SUB_GROUP_COLLECTIVE) && waits_for_group(e->p, n));
    for (size_t i = 0; admits_all && i < n->children.count; i++)
        treatment_of(e, n->children.at[i])->guarded = needs_guard(n->children.at[i]);
    const char *name = n->type->kind == T_VOID ? NULL : TEXT(e, "__ck_h$id", WITH(id, n->id));
    if (n->callee && name) put(e, "__auto_type ");
    if (n->builtin && name)
        PUT(e, "$type $name = 0; ", WITH(type, builtin_is(n, B_COPY) ? "event_t" : plain_spelling_of(e->p, n->type)),
            WITH(name, name));
    if (n->builtin) put_admission(e, n, admits_all);
    PUT(e, name ? "$name = $call;\n" : "$call;\n", WITH(name, name), PART(call, put_hoisted, n));
    treatment_of(e, n)->stand_in = name ? name : "((void)0)";
}

/* `a && b`, `a || b` and `a ? b : c`: the calls in b and c are made only by those who would have got there. */
static void hoist_choice(emitter *e, const node *n) {
    if (n->kind == N_CONDITIONAL && n->children.count == 2)
        refuse(e->p, n, "a barrier is reached from a ?: with two operands");
    const char *name = TEXT(e, "__ck_h$id", WITH(id, n->id));
    PUT(e, "${calls}bool $name = !__ck->off && ($condition);\n", PART(calls, hoist, n->condition), WITH(name, name),
        NODE(condition, n->condition));
    treatment_of(e, n->condition)->stand_in = name;
    for (size_t i = 1; i < n->children.count; i++) {
        bool skipped_if_true = i == 2 || n->op == OP_LOGICAL_OR;
        PUT(e, "if (!__ck->off && $sign$name) $off\n${calls}if (__ck->off == $point) __ck->off = 0;\n",
            WITH(sign, skipped_if_true ? "" : "!"), WITH(name, name), WITH(off, turn_off(e, n, resume_point(n, 0))),
            PART(calls, hoist, n->children.at[i]), WITH(point, resume_point(n, 0)));
    }
}

void hoist(emitter *e, const node *n) {
    if (!n || !n->syncs || n->unevaluated) return;
    if (n->kind == N_STATEMENT_VALUE)
        refuse(e->p, n, "a barrier in a statement expression may be reached by only part of a group");
    if (n->kind == N_DECLARE && mentions(n->initializer, n->variable))
        refuse(e->p, n, "'%s' is initialized through a barrier, from itself", n->variable->name);
    if (is_choice(n) && n->condition->type->kind != T_VECTOR) {
        hoist_choice(e, n);
    } else if (n->op == OP_COMMA) {
        PUT(e, "${calls}if (!__ck->off) $left;\n", PART(calls, hoist, n->left), NODE(left, n->left));
        treatment_of(e, n->left)->stand_in = "((void)0)";
        hoist(e, n->right);
    } else {
        hoist_children(e, n);
        if (builtin_is(n, B_BARRIER))
            put_predicated_barrier(e, n);
        else if (n->callee ? n->callee->syncs : builtin_syncs(n->builtin) || builtin_syncs_lanes(n->builtin))
            hoist_call(e, n);
    }
}
