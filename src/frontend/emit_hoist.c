/* In a predicated function a work-item that is turned off skips a statement, but must still come to its barriers.
 * So each call that may reach one is made first, by all, and the statement then uses the result. */
#include "frontend/emit.h"

#include "frontend/builtins.h"
#include "frontend/sites.h"
#include "frontend/tree.h"
#include "frontend/types.h"

unsigned resume_point(const node *n, unsigned which) { return 2 * n->id + which; }

const char *turn_off(emitter *e, node *cause, unsigned until) {
    if (!cause->control) cause->control = add_site(e->p, cause, A_CONTROL);
    return format(e->p, "{ __ck->off = %u; __ck->why = %u; }", until, cause->control->id);
}

const char *emit_any(emitter *e, const char *condition) {
    return emit_veiled(e, e->f->may_split ? format(e->p, "__ck_vote(__ck, %s)", condition) : condition);
}

const char *emit_unless_off(emitter *e, node *n) {
    const char *text = is_pointer(n->type) ? emit_pointer(e, n).text : emit(e, n);
    const char *name = format(e->p, "__ck_g%u", n->id);
    return format(e->p, "({ %sif (!__ck->off) %s = (%s); %s; })", emit_zeroed(e, n->type, text, name), name, text,
                  name);
}

/* Makes the reads, calls and assignments in `n` now. Arithmetic on them stays, so that it is fused as before. */
static const char *evaluate_early(emitter *e, node *n) {
    if (n->unevaluated || n->foldable || n->emitted) return "";
    bool is_value = n->type && n->type->kind != T_VOID && n->type->kind != T_ARRAY && n->type->kind != T_OPAQUE;
    bool reads = n->kind == N_IMPLICIT && is_lvalue(n->operands[0]) && !decayed_array(n);
    bool acts = n->kind == N_CALL || n->kind == N_ASSIGN || n->kind == N_STATEMENT_VALUE || n->kind == N_SELECTION ||
                is_step(n) || is_choice(n) || is(n->name, ",");
    if (is_value && (reads || acts)) {
        const char *name = format(e->p, "__ck_e%u", n->id);
        const char *text = format(e->p, "__auto_type %s = %s;\n", name, emit_unless_off(e, n));
        n->emitted = name;
        return text;
    }
    const char *text = "";
    for (size_t i = 0; i < n->children.count && !acts; i++)
        text = join(e->p, text, evaluate_early(e, n->children.at[i]));
    return text;
}

/* What stands before such a call is evaluated before it, in clang's order: from the left, but a scalar before the place
 * that it is assigned to. */
static const char *hoist_children(emitter *e, node *n) {
    bool backwards = n->kind == N_ASSIGN && n->type->kind != T_RECORD;
    size_t count = n->children.count, left = 0;
    for (size_t i = 0; i < count; i++) left += n->children.at[i]->syncs && !n->children.at[i]->unevaluated;
    const char *text = "";
    for (size_t i = 0; left; i++) {
        node *child = n->children.at[backwards ? count - 1 - i : i];
        left -= child->syncs && !child->unevaluated;
        text = join(e->p, text, hoist(e, child));
        if (left) text = join(e->p, text, evaluate_early(e, child));
    }
    return text;
}

/* The argument of a call that turned-off work-items make too, for whom it is not evaluated. */
static void guard_argument(emitter *e, node *argument) {
    const node *plain = strip(argument);
    if (argument->foldable || is_null_pointer(argument) || (plain->kind == N_VARIABLE && !plain->site)) return;
    argument->emitted = emit_unless_off(e, argument);
}

static const char *hoist_call(emitter *e, node *n) {
    program *p = e->p;
    if (builtin_is(n, B_BARRIER)) return emit_predicated_barrier(e, n);
    for (size_t i = 0; n->callee && i < n->children.count; i++) guard_argument(e, n->children.at[i]);
    n->being_kept = true; /* whoever uses the result does that */
    const char *call = is_pointer(n->type) ? emit_pointer(e, n).text : emit(e, n), *name = format(p, "__ck_h%u", n->id);
    n->being_kept = false;
    bool has_value = n->type->kind != T_VOID;
    n->emitted = has_value ? name : "((void)0)";
    if (n->callee) return has_value ? format(p, "__auto_type %s = %s;\n", name, call) : format(p, "%s;\n", call);
    const char *agreed = e->f->may_split ? format(p, "if (__ck_agree(__ck, %u))", n->control->id) : "if (!__ck->off)";
    if (!has_value) return format(p, "%s %s;\n", agreed, call);
    const char *declared = builtin_is(n, B_COPY) ? "event_t" : plain_spelling_of(p, n->type);
    return format(p, "%s %s = 0; %s %s = %s;\n", declared, name, agreed, name, call);
}

/* `a && b`, `a || b` and `a ? b : c`: the calls in b and c are made only by those who would have got there. */
static const char *hoist_choice(emitter *e, node *n) {
    program *p = e->p;
    node *condition = n->operands[0];
    if (condition->type->kind == T_VECTOR) return hoist_children(e, n);
    if (n->kind == N_CONDITIONAL && n->children.count == 2)
        refuse(p, n, "a barrier is reached from a ?: with two operands");
    const char *text = hoist(e, condition), *name = format(p, "__ck_h%u", n->id);
    text = format(p, "%sbool %s = !__ck->off && (%s);\n", text, name, emit(e, condition));
    condition->emitted = name;
    for (size_t i = 1; i < n->children.count; i++) {
        bool skipped_if_true = i == 2 || is(n->name, "||");
        const char *off = turn_off(e, n, resume_point(n, 0));
        text = format(p, "%sif (!__ck->off && %s%s) %s\n%sif (__ck->off == %u) __ck->off = 0;\n", text,
                      skipped_if_true ? "" : "!", name, off, hoist(e, n->children.at[i]), resume_point(n, 0));
    }
    return fold(p, text);
}

const char *hoist(emitter *e, node *n) {
    if (!n || !n->syncs || n->unevaluated) return "";
    if (n->kind == N_STATEMENT_VALUE)
        refuse(e->p, n, "a barrier in a statement expression may be reached by only part of a group");
    if (n->kind == N_DECLARE && mentions(n->operands[0], n->variable))
        refuse(e->p, n, "'%s' is initialized through a barrier, from itself", n->variable->name);
    if (is_choice(n)) return hoist_choice(e, n);
    if (n->kind == N_BINARY && is(n->name, ",")) {
        const char *first = hoist(e, n->operands[0]);
        first = format(e->p, "%sif (!__ck->off) %s;\n", first, emit(e, n->operands[0]));
        n->operands[0]->emitted = "((void)0)";
        return join(e->p, first, hoist(e, n->operands[1]));
    }
    const char *text = hoist_children(e, n);
    bool is_syncing_call = n->callee ? n->callee->syncs : builtin_syncs(n->builtin);
    return is_syncing_call ? join(e->p, text, hoist_call(e, n)) : text;
}
