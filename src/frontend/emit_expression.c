/* Copies the source, node by node, and hands each construct that changes to the file that rewrites it. */
#include "frontend/emit.h"

#include "frontend/builtins.h"
#include "frontend/pointers.h"
#include "frontend/serial.h"
#include "frontend/sites.h"
#include "frontend/tree.h"
#include "frontend/types.h"

#include <string.h>

const char *emit_parts(emitter *e, node *n) {
    const unit *u = n->owner->unit;
    clpad_text text = {0};
    unsigned at = n->begin;
    for (size_t i = 0; i < n->children.count; i++) {
        node *child = n->children.at[i];
        if (child->begin < at) continue; /* part of a type that several declarators share */
        const char *child_text = emit(e, child);
        copy_source(u, at, child->begin, &text);
        clpad_text_puts(&text, child_text);
        at = child->end;
    }
    copy_source(u, at, n->end, &text);
    return keep_text(e->p, &text);
}

const char *emit_value(emitter *e, node *n) { return format(e->p, "((void)0, %s)", emit(e, n)); }

const char *emit_zeroed(emitter *e, const type *t, const char *like, const char *name) {
    const char *zero = t->kind == T_RECORD                    ? format(e->p, "__CK_ZEROS_FOR(%s)", name)
                       : is_pointer(t) || t->kind == T_OPAQUE ? "0"
                                                              : "__CK_ZERO";
    return format(e->p, "__CK_TYPE((%s)) %s = %s; ", like, name, zero);
}

static const char *emit_call(emitter *e, node *n) {
    const char *added = emit_stepped_context(e, n, emit_context_argument(e, n));
    for (size_t i = 0; i < n->callee->parameters.count; i++) {
        if (!is_pointer(n->callee->parameters.at[i]->type)) continue;
        if (i >= n->children.count) refuse(e->p, n, "'%s' is called with too few arguments", n->name);
        node *argument = n->children.at[i];
        traced pointer = n->unevaluated ? (traced){emit(e, argument), "__CK_NOTHING(0)"} : emit_pointer(e, argument);
        argument->emitted = pointer.text;
        added = format(e->p, "%s, %s", added, pointer.ref);
    }
    const char *call = emit_parts(e, n);
    return format(e->p, "%.*s%s%s)", (int)strlen(call) - 1, call, n->children.count ? ", " : "", added);
}

static bool steps_a_counter(const node *loop) {
    const node *condition = loop->operands[0], *step = loop->operands[3];
    return condition && step && !condition->checked && !condition->site && !step->checked;
}

const char *emit_loop_condition(emitter *e, node *loop) {
    const char *condition = emit_turn(e, loop, loop->operands[0] ? emit(e, loop->operands[0]) : "1");
    condition = emit_stepped_turn(e, loop, condition);
    bool may_run_away = e->p->drops && loop->checked && !steps_a_counter(loop) && (!loop->syncs || e->f->predicated) &&
                        !(loop->operands[0] && is_null_pointer(loop->operands[0]));
    return may_run_away ? format(e->p, "(%s) && __CK_SANE(__ck)", condition) : condition;
}

static const char *emit_loop(emitter *e, node *n) {
    const char *condition = emit_loop_condition(e, n);
    if (n->operands[0]) {
        n->operands[0]->emitted = condition;
        return emit_parts(e, n);
    }
    node *start = n->operands[2], *step = n->operands[3];
    const char *first = start ? emit(e, start) : "", *last = step ? emit(e, step) : "";
    return format(e->p, "for (%s%s %s; %s)\n%s", first, start && start->kind == N_DECLARATIONS ? "" : ";", condition,
                  last, emit(e, n->operands[1]));
}

static const char *emit_return(emitter *e, node *n) {
    node *value = n->operands[0];
    if (e->leaves) return format(e->p, "do { %s; goto __ck_end; } while (0)", value ? emit(e, value) : "");
    if (value && is_pointer(e->f->result)) value->emitted = emit_pointer_return(e, value);
    return emit_parts(e, n);
}

/* A work-item that is turned off skips assignments, so in a predicated function any variable may be the merge that
 * NVIDIA's compiler gets wrong (check_base.cl). Arithmetic on it is safe; a copy, bare or in a struct, is not. */
static bool copies_skippable_vector(const emitter *e, node *n) {
    if (!e->p->facts.loses_merged_vectors || !e->f->predicated || n->kind != N_IMPLICIT ||
        n->parent->kind == N_BINARY || n->foldable)
        return false;
    node *source = n->operands[0];
    const type *t = source->type;
    bool wide = t && (t->kind == T_VECTOR || t->kind == T_RECORD) && t->size == 16 && t->align == 16;
    const variable *v = wide && is_lvalue(source) ? root_variable(source) : NULL;
    return v && v->type->space == __CK_PRIVATE;
}

static const char *emit_node(emitter *e, node *n) {
    if (n->callee && n->callee->takes_context) return emit_call(e, n);
    if (n->unevaluated) return emit_parts(e, n);
    if (n->builtin) return emit_builtin(e, n);
    if (n->site && !n->site->call) return emit_access(e, n, n->site);
    if (n->kind == N_ASSIGN || is_step(n)) {
        const node *target = strip_parens(n->operands[0]);
        if (target->site) return emit_access(e, n, target->site);
        if (is(n->name, "=") && is_traced(target->variable)) return emit_pointer_assignment(e, n);
    }
    if (n->kind == N_DECLARE && n->operands[0] && is_traced(n->variable)) return emit_pointer_declaration(e, n);
    if (copies_skippable_vector(e, n)) return format(e->p, "__CK_OPAQUE((%s))", emit_parts(e, n));
    if (n->kind == N_ASM) return emit_stepped_statement(e, n, emit_assembly(e, n));
    if (is_loop(n)) return emit_loop(e, n);
    if (n->kind == N_RETURN || n->kind == N_BREAK || n->kind == N_CONTINUE || n->kind == N_GOTO) {
        const char *jump = e->f->predicated ? emit_predicated_jump(e, n) : NULL;
        if (jump) return jump;
        return n->kind == N_RETURN ? emit_return(e, n) : emit_stepped_statement(e, n, emit_parts(e, n));
    }
    return emit_parts(e, n);
}

/* A local variable may be reached through a pointer that another work-item put away. */
const char *emit_introductions(emitter *e, const node *declarations) {
    const char *text = "";
    for (size_t i = 0; e->p->recalls && i < declarations->children.count; i++) {
        const variable *v = declarations->children.at[i]->variable;
        if (v && v->object && v->object->escapes && v->type->space == __CK_LOCAL)
            text = format(e->p, "%s __ck_introduce(__ck, %s, %d);", text, variable_ref(e->p, v), v->object->published);
    }
    return text;
}

const char *emit_veiled(emitter *e, const char *condition) {
    return e->p->facts.misreads_conditions ? format(e->p, "(!(%s) == __ck->nil)", condition) : condition;
}

const char *emit(emitter *e, node *n) {
    if (n->emitted) return n->emitted;
    const char *text = e->p->recalls && !n->being_kept && is_put_away(n) ? emit_put_away(e, n) : emit_node(e, n);
    if (n->kind == N_DECLARATIONS) text = join(e->p, text, emit_introductions(e, n));
    if (is_veiled(e->p, n) && !n->being_kept)
        text = n->parent->kind == N_SWITCH ? format(e->p, "((%s) ^ __ck->nil)", text) : emit_veiled(e, text);
    return fold(e->p, n->being_kept ? text : emit_forked_condition(e, n, text));
}
