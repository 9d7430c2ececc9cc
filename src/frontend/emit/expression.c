/* Copies the source, node by node, and hands each construct that changes to the file that rewrites it. */
#include "frontend/emit/emit.h"

#include "frontend/analysis/lockstep.h"
#include "frontend/analysis/moves.h"
#include "frontend/analysis/pointers.h"
#include "frontend/analysis/sites.h"
#include "frontend/analysis/uniformity.h"
#include "frontend/analysis/workarounds.h"
#include "frontend/clang/constants.h"

#include <stdio.h>

void put_range(emitter *e, const node *n, unsigned from, unsigned to) {
    for (size_t i = 0; i < n->children.count; i++) {
        const node *child = n->children.at[i];
        if (child->begin < from || child->begin >= to) continue; /* also the parts of a type that declarators share */
        put_source(e, n->owner->unit, from, child->begin);
        put_node(e, child);
        from = child->end;
    }
    put_source(e, n->owner->unit, from, to);
}

void put_parts(emitter *e, const node *n) {
    if (n->kind == N_DECLARATIONS && n->children.count && is_lent(n->children.at[0]->variable)) put(e, "typedef ");
    if (n->kind == N_VARIABLE && n->variable->is_moved && !n->unevaluated)
        put(e, lvalue_of(e, n->variable));
    else if (n->kind == N_VARIABLE && is_lent(n->variable))
        PUT(e, "(*($name *)0)", WITH(name, n->name));
    else
        put_range(e, n, n->begin, n->end);
}

void put_zeroed(emitter *e, const type *t, hole like, const char *name) {
    const char *zero = t->kind == T_RECORD                    ? "__CK_ZEROS_FOR($name); "
                       : is_pointer(t) || t->kind == T_OPAQUE ? "0; "
                                                              : "__CK_ZERO; ";
    PUT(e, "__CK_TYPE(($like)) $name = ", like, WITH(name, name));
    PUT(e, zero, WITH(name, name));
}

/* Opens a comma expression with `first`, unless that is NULL, and says whether it did. */
static bool put_first(emitter *e, const char *first) {
    if (first) PUT(e, "($first, ", WITH(first, first));
    return first;
}

static void put_closings(emitter *e, size_t count) {
    while (count--) put(e, ")");
}

static void put_context(emitter *e, const node *call) {
    size_t open = put_first(e, step_at_call(e, call));
    FOR_CHECKS(check, e->p, at_call) open += put_first(e, call->unevaluated ? NULL : check->at_call(e, call));
    put(e, call->unevaluated ? "0" : "__ck");
    put_closings(e, open);
}

static void put_call(emitter *e, const node *n) {
    const function *callee = n->callee;
    for (size_t i = 0; i < callee->parameters.count; i++) {
        if (!is_pointer(callee->parameters.at[i]->type)) continue;
        if (i >= n->children.count) refuse(e->p, n, "'%s' is called with too few arguments", n->name);
        treatment_of(e, n->children.at[i])->traced = !n->unevaluated;
    }
    put_range(e, n, n->begin, n->end - 1);
    PUT(e, n->children.count ? ", $context" : "$context", PART(context, put_context, n));
    for (size_t i = 0; i < callee->parameters.count; i++)
        if (is_pointer(callee->parameters.at[i]->type))
            PUT(e, ", $ref", WITH(ref, n->unevaluated ? "__CK_NOTHING(0)" : ref_of(e, n->children.at[i])));
    put(e, ")");
}

static bool may_run_away(const emitter *e, const node *loop) {
    const node *condition = loop->condition;
    bool steps_a_counter = condition && loop->step && !condition->checked && !condition->site && !loop->step->checked;
    return e->p->needs.drops && loop->checked && !steps_a_counter &&
           (!loop->syncs || uniformity_of(e->p, e->f)->predicated) && !(condition && is_null_pointer(condition));
}

static void put_test(emitter *e, const node *loop) {
    bool is_cut_short = may_run_away(e, loop);
    if (is_cut_short) put(e, "(");
    size_t open = 0;
    if (put_first(e, step_at_turn(e, loop))) put(e, "("), open = 2;
    FOR_CHECKS(check, e->p, at_turn) open += put_first(e, check->at_turn(e, loop));
    PUT(e,
        may_wait_for_lane(e->p, loop) ? "({ volatile bool __ck_goes_on = ($condition); __ck_goes_on; })"
        : loop->condition             ? "$condition"
                                      : "1",
        NODE(condition, loop->condition));
    put_closings(e, open);
    if (is_cut_short) put(e, ") && __CK_SANE(__ck)");
}

void put_loop_test(emitter *e, const node *loop) { put_forking_test(e, loop, put_test); }

static void put_loop(emitter *e, const node *n) {
    if (!n->condition) {
        PUT(e, "for ($start$end $test; $step)\n$body", NODE(start, n->start),
            WITH(end, n->start && n->start->kind == N_DECLARATIONS ? "" : ";"), PART(test, put_loop_test, n),
            NODE(step, n->step), NODE(body, n->body));
        return;
    }
    put_range(e, n, n->begin, n->condition->begin);
    put_loop_test(e, n);
    put_range(e, n, n->condition->end, n->end);
}

static void put_after_step(emitter *e, const node *n, writer *inner) {
    PUT(e, stepping_of(e->p, n)->steps ? "do { $step$statement; } while (0)" : "$statement", PART(step, put_step, n),
        PART(statement, inner, n));
}

static void put_jump(emitter *e, const node *n) {
    if (n->kind == N_RETURN && n->operand && is_pointer(e->f->result))
        treatment_of(e, n->operand)->ref_goes_to = "__ck->returned";
    if (uniformity_of(e->p, e->f)->predicated && put_predicated_jump(e, n)) return;
    if (n->kind == N_RETURN && e->f == e->p->kernel && e->p->needs.ending)
        PUT(e, "do { $value; goto __ck_end; } while (0)", NODE(value, n->operand));
    else
        put_after_step(e, n, put_parts);
}

/* What is assigned to a traced pointer gives it its reference too. */
static void pass_ref_on(emitter *e, const node *n) {
    const variable *v = n->kind == N_DECLARE ? n->variable : n->op == OP_ASSIGN ? changed_lvalue(n)->variable : NULL;
    const node *value = n->kind == N_DECLARE ? n->initializer : n->right;
    if (!is_traced(v)) return;
    while (value && value->kind == N_INITIALIZERS) value = value->operand;
    if (value) treatment_of(e, value)->ref_goes_to = companion_of(e, v);
}

static void put_evaluated(emitter *e, const node *n) {
    const site *s = n->site && !n->site->call ? n->site : changed_lvalue(n) ? changed_lvalue(n)->site : NULL;
    pass_ref_on(e, n);
    if (n->builtin)
        put_builtin(e, n);
    else if (s)
        put_access(e, n, s);
    else if (copies_skippable_vector(e->p, n))
        PUT(e, "__CK_OPAQUE(($copy))", PART(copy, put_parts, n));
    else if (n->kind == N_ASM)
        put_after_step(e, n, put_assembly);
    else if (is_loop(n))
        put_loop(e, n);
    else if (n->target && n->kind != N_CASE)
        put_jump(e, n);
    else
        put_parts(e, n);
}

static void put_bare(emitter *e, const node *n) {
    if (n->callee && n->callee->takes_context)
        put_call(e, n);
    else
        (n->unevaluated ? put_parts : put_evaluated)(e, n);
}

void put_construct(emitter *e, const node *n) {
    if (n->unevaluated) {
        put_bare(e, n);
        return;
    }
    char name[32];
    snprintf(name, sizeof name, "__ck_n%u", n->id);
    size_t start = written(e);
    FOR_CHECKS(check, e->p, before_node) check->before_node(e, n);
    const char *before = written(e) > start ? take_back(e, start) : "";
    FOR_CHECKS(check, e->p, after_node)
    if (n->type && n->kind != N_DECLARE) check->after_node(e, n, name);
    const char *after = written(e) > start ? take_back(e, start) : "";
    if (!n->type || (!*before && !*after)) {
        put(e, before);
        put_bare(e, n);
        return;
    }
    PUT(e,
        n->type->kind == T_VOID ? "({ $before$value; $after})"
                                : "({ ${before}__auto_type $name = ((void)0, $value); $after$name; })",
        WITH(before, before), WITH(name, name), PART(value, put_bare, n), WITH(after, after));
}

/* A local variable may be reached through a pointer that another work-item put away. */
void put_introductions(emitter *e, const node *declarations) {
    for (size_t i = 0; e->p->recalls && i < declarations->children.count; i++) {
        const variable *v = declarations->children.at[i]->variable;
        if (v && v->object && v->object->escapes && v->type->space == __CK_LOCAL)
            PUT(e, " __ck_introduce(__ck, $ref, $published);", WITH(ref, variable_ref(e, v)),
                WITH(published, v->object->published));
    }
}

/* A condition that the optimiser can work out gives its veil away to the code under it. So each takes a bit or two of
 * the zero, and leaves the others secret. The bits are high, so that a switch's default can be reached. A single bit
 * would be a truth value, and PoCL 3.1 packs those into vectors, which it garbles at a barrier. */
static void put_veiled(emitter *e, const node *n) {
    enum { LOWEST_BIT = 8, BITS = 23 };
    if (is_veiled(e->p, n))
        PUT(e,
            n->parent->kind == N_SWITCH ? "(($value) ^ (__ck->nil & 1 << $bit))"
                                        : "(!($value) == (__ck->nil >> $bit & 3))",
            PART(value, put_construct, n), WITH(bit, LOWEST_BIT + n->id % BITS));
    else
        put_construct(e, n);
}

/* With what its parent's use of it calls for. */
static void put_used(emitter *e, const node *n) {
    if (is_gated(e->p, n)) put(e, "if (__ck->own_nil) break; else ");
    if (e->p->recalls && is_put_away(n))
        put_kept(e, n);
    else
        put_forking(e, n, put_veiled);
    if (n->kind == N_DECLARATIONS) put_introductions(e, n);
}

static void put_value(emitter *e, const node *n) {
    const treatment *t = treatment_of(e, n);
    if (t->stand_in)
        put(e, t->stand_in);
    else if (t->traced)
        put_traced(e, n, put_used);
    else
        put_used(e, n);
}

bool is_tested(const emitter *e, const node *n) {
    bool tested = false;
    FOR_CHECKS(check, e->p, tests_value) tested |= check->tests_value(e->p, n);
    return tested;
}

void put_unguarded(emitter *e, const node *n) {
    if (!is_tested(e, n)) {
        put_value(e, n);
        return;
    }
    const char *name = TEXT(e, "__ck_v$id", WITH(id, n->id));
    PUT(e, "({ __auto_type $name = ((void)0, $value); ", WITH(name, name), PART(value, put_value, n));
    FOR_CHECKS(check, e->p, after_value) check->after_value(e, n, name);
    PUT(e, "$name; })", WITH(name, name));
}

void put_node(emitter *e, const node *n) {
    if (!n) return;
    const treatment *t = treatment_of(e, n);
    (t->ref_goes_to ? put_passing_ref : t->guarded ? put_unless_off : put_unguarded)(e, n);
}
