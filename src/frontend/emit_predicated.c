/* Barrier divergence, found exactly and without a hang. Where a group cannot be proved to stay together, it is made
 * to: every work-item walks through both arms of each branch that holds a barrier, and stays in each such loop until
 * all are done. One that the program would have taken elsewhere is turned off until it comes to that place, and
 * skips all but the barriers. A barrier that finds some on and some off is the fault. Statements without barriers
 * keep their own control flow, in runs that a turned-off work-item jumps over. */
#include "frontend/emit.h"

#include "frontend/parse.h"
#include "frontend/tree.h"
#include "frontend/types.h"

#include <string.h>

/* The two places to resume at that a statement can have. */
enum { AT_END, AT_NEXT };

static const char *emit_statement(emitter *e, node *n);

static const char *resume(emitter *e, const node *n, unsigned which) {
    return format(e->p, "if (__ck->off == %u) __ck->off = 0;\n", resume_point(n, which));
}

static bool is_label(const node *n) { return n->kind == N_LABEL || n->kind == N_CASE; }

/* The block that a label stands directly in, if that block is rewritten. */
static const node *block_of(const node *label) {
    const node *block = label->parent;
    while (is_label(block)) block = block->parent;
    return block->kind == N_BLOCK && block->syncs ? block : NULL;
}

const char *emit_predicated_jump(emitter *e, node *jump) {
    program *p = e->p;
    const node *target = jump->target;
    bool is_marked = jump->kind == N_GOTO && block_of(target);
    if (!is_marked && target->begin >= e->run->begin && target->end <= e->run_end->end && jump->kind != N_RETURN)
        return NULL;
    if (jump->kind == N_GOTO && !(is_marked && contains(block_of(target), jump)))
        refuse(p, jump, "a goto enters a block, past a barrier that only part of a group may reach");
    const char *result = "";
    if (jump->kind == N_RETURN && jump->operands[0]) {
        node *value = jump->operands[0];
        result = format(p, "%s(%s); ", e->f->result->kind == T_VOID ? "" : "__ck_result = ",
                        is_pointer(e->f->result) ? emit_pointer_return(e, value) : emit(e, value));
    }
    return format(p, "do { %s%s goto __ck_skip%u; } while (0)", result,
                  turn_off(e, jump, resume_point(target, jump->kind == N_CONTINUE ? AT_NEXT : AT_END)), e->run->id);
}

/* The pragmas that stand before a statement in its block. Those that open a function's body have been written. */
static const char *pragmas_before(emitter *e, const node *statement) {
    const node *block = statement->parent;
    if (!statement->rank && block == e->f->body) return "";
    const char *text = e->f->unit->text;
    unsigned from = statement->rank ? block->children.at[statement->rank - 1]->end : block->begin;
    const char *first = memchr(text + from, '#', statement->begin - from);
    return first ? format(e->p, "\n%.*s\n", (int)(text + statement->begin - first), first) : "";
}

static const char *emit_run(emitter *e, node *const *statements, size_t count) {
    e->run = statements[0];
    e->run_end = statements[count - 1];
    const char *text = format(e->p, "if (__ck->off) goto __ck_skip%u;\n", e->run->id);
    for (size_t i = 0; i < count; i++)
        text = join(e->p, text,
                    format(e->p, "%s%s;\n", i ? pragmas_before(e, statements[i]) : "", emit(e, statements[i])));
    return join(e->p, text, format(e->p, "__ck_skip%u:;\n", statements[0]->id));
}

/* A jump back makes a loop, which the others wait at the end of. `labels` are those of the block so far. */
static const char *emit_jumps_back(emitter *e, const node_list *labels, const node *statement) {
    const char *text = "";
    for (size_t i = labels->count; i--;) {
        node *label = labels->at[i];
        if (contains(statement, label->last_jump_back))
            text = format(e->p, "%sif (!__ck->off) %s\n%sif (%s) goto %s;\n%s", text,
                          turn_off(e, label, resume_point(label, AT_NEXT)), emit_step(e, label->last_jump_back),
                          emit_any(e, format(e->p, "__ck->off == %u", resume_point(label, AT_END))), label->name,
                          resume(e, label, AT_NEXT));
    }
    return text;
}

static const char *emit_statements(emitter *e, node *block) {
    const char *text = "";
    node *const *all = block->children.at;
    node_list labels = {0};
    for (size_t i = 0; i < block->children.count; i++) {
        size_t first = i;
        for (node *label = all[i]; is_label(label); label = label->operands[0])
            if (label->last_jump_back) PUSH(e->p, labels, label);
        const char *back = emit_jumps_back(e, &labels, all[i]), *piece;
        if (all[i]->syncs || is_label(all[i])) {
            piece = emit_statement(e, all[i]);
        } else {
            while (!*back && i + 1 < block->children.count && !all[i + 1]->syncs && !is_label(all[i + 1]))
                back = emit_jumps_back(e, &labels, all[++i]);
            piece = emit_run(e, all + first, i - first + 1);
        }
        text = join(e->p, text, format(e->p, "%s%s%s", pragmas_before(e, all[first]), piece, back));
    }
    return text;
}

/* Each declarator becomes a declaration, so that its calls are made after those before it have their values. */
static const char *emit_declarations(emitter *e, node *n) {
    const unit *u = e->f->unit;
    const char *text = "";
    size_t at = end_of_specifiers(u, n->begin, n->children.at[0]->begin);
    token specifiers = {n->begin, u->tokens.at[at].begin};
    for (size_t i = 0; i < n->children.count; i++) {
        node *declarator = n->children.at[i];
        if (declarator->kind != N_DECLARE)
            refuse(e->p, n, "one declaration defines a type and has a barrier that part of a group may miss");
        size_t end = end_of_item(u, at);
        const char *calls = hoist(e, declarator), *middle = emit(e, declarator);
        clpad_text whole = {0};
        copy_source(u, specifiers.begin, specifiers.end, &whole);
        clpad_text_puts(&whole, " ");
        copy_source(u, u->tokens.at[at].begin, declarator->begin, &whole);
        clpad_text_puts(&whole, middle);
        copy_source(u, declarator->end, u->tokens.at[end].end, &whole);
        char *statement = keep_text(e->p, &whole);
        statement[strlen(statement) - 1] = ';';
        declarator->emitted = i + 1 < n->children.count ? statement : join(e->p, statement, emit_introductions(e, n));
        text = join(e->p, text, join(e->p, calls, emit_run(e, &declarator, 1)));
        at = end + 1;
    }
    return text;
}

/* Turns off, until `until`, the work-items for which the condition fails. */
static const char *emit_test(emitter *e, node *n, unsigned until) {
    const char *calls = hoist(e, n->operands[0]);
    const char *condition = is_loop(n) ? emit_loop_condition(e, n) : emit(e, n->operands[0]);
    return format(e->p, "%sif (!__ck->off && !(%s)) %s\n", calls, condition, turn_off(e, n, resume_point(n, until)));
}

static const char *emit_scope(emitter *e, node *n) { return n ? format(e->p, "{\n%s}\n", emit_statement(e, n)) : ""; }

static const char *emit_if(emitter *e, node *n) {
    const char *test = emit_test(e, n, AT_NEXT), *first = emit_scope(e, n->operands[1]);
    if (!n->operands[2]) return format(e->p, "%s%s%s", test, first, resume(e, n, AT_NEXT));
    return format(e->p, "%s%sif (!__ck->off) %s\n%s%s%s", test, first, turn_off(e, n, resume_point(n, AT_END)),
                  resume(e, n, AT_NEXT), emit_scope(e, n->operands[2]), resume(e, n, AT_END));
}

/* The first turn is always walked through, so that no path passes a barrier by. */
static const char *emit_loop(emitter *e, node *n) {
    program *p = e->p;
    const char *start = n->operands[2] ? emit_statement(e, n->operands[2]) : "";
    const char *test = format(p, "{\n%s}\n", emit_test(e, n, AT_END));
    const char *body = emit_scope(e, n->operands[1]), *step = emit_scope(e, n->operands[3]);
    return format(p, "{\n%s%sdo {\n%s%s%s%s} while (%s);\n}\n%s", start, n->kind == N_DO ? "" : test, body,
                  resume(e, n, AT_NEXT), step, test, emit_any(e, "!__ck->off"), resume(e, n, AT_END));
}

static const char *emit_switch(emitter *e, node *n) {
    program *p = e->p;
    const char *calls = hoist(e, n->operands[0]), *cases = "";
    for (size_t i = 0; i < n->cases.count; i++) {
        node *label = n->cases.at[i];
        if (block_of(label) != n->operands[1])
            refuse(p, label, "a nested case label stands beside a barrier that only part of a group may reach");
        cases = join(p, cases,
                     format(p, "%.*s\n%s break;\n", (int)(label->operands[0]->begin - label->begin),
                            e->f->unit->text + label->begin, turn_off(e, label, resume_point(label, AT_END))));
    }
    const char *choice = format(p, "%sif (!__ck->off) { switch (%s) {\n%s}\nif (!__ck->off) %s }\n", calls,
                                emit(e, n->operands[0]), cases, turn_off(e, n, resume_point(n, AT_END)));
    return format(p, "%s%s%s", choice, emit_scope(e, n->operands[1]), resume(e, n, AT_END));
}

static const char *emit_unfolded_statement(emitter *e, node *n) {
    if (is_label(n) && block_of(n))
        return format(e->p, "%s%s%s%s", n->kind == N_LABEL ? n->name : "", n->kind == N_LABEL ? ": " : "",
                      resume(e, n, AT_END), emit_statement(e, n->operands[0]));
    if (!n->syncs) return emit_run(e, &n, 1);
    if (is_label(n)) refuse(e->p, n, "a label stands before a barrier, outside a block");
    if (is_loop(n)) return emit_loop(e, n);
    switch (n->kind) {
    case N_BLOCK: return format(e->p, "{\n%s}\n", emit_statements(e, n));
    case N_IF: return emit_if(e, n);
    case N_SWITCH: return emit_switch(e, n);
    case N_ATTRIBUTED: return emit_statement(e, n->operands[0]);
    default: {
        if (n->kind == N_DECLARATIONS && n->children.count > 1) return emit_declarations(e, n);
        const char *calls = hoist(e, n);
        return join(e->p, calls, emit_run(e, &n, 1));
    }
    }
}

static const char *emit_statement(emitter *e, node *n) { return fold(e->p, emit_unfolded_statement(e, n)); }

const char *emit_predicated_body(emitter *e) {
    const char *body = emit_statements(e, e->f->body), *end = resume(e, e->f->body, AT_END);
    if (e->f->result->kind == T_VOID) return format(e->p, "%s%s", body, end);
    const char *like = format(e->p, "*(__typeof__(%s) *)0", spelling_of(e->p, e->f->result));
    return format(e->p, "%s\n%s%sreturn __ck_result;\n", emit_zeroed(e, e->f->result, like, "__ck_result"), body, end);
}
