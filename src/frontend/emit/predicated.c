/* Barrier divergence, found exactly and without a hang. Where a group cannot be proved to stay together, it is made
 * to: every work-item walks through both arms of each branch that holds a barrier, and stays in each such loop until
 * all are done. One that the program would have taken elsewhere is turned off until it comes to that place, and
 * skips all but the barriers. A barrier that finds some on and some off is the fault. Statements without barriers
 * keep their own control flow, in runs that a turned-off work-item jumps over. The same goes for a sub-group and its
 * functions; but where a loop has only those, each sub-group leaves it by itself. */
#include "frontend/emit/emit.h"

#include "frontend/analysis/uniformity.h"
#include "frontend/clang/types.h"

#include <string.h>

/* The two places to resume at that a statement can have. */
enum { AT_END, AT_NEXT };

static void put_statement(emitter *e, const node *n);

static void put_resume(emitter *e, const node *n, unsigned which) {
    PUT(e, "if (__ck->off == $point) __ck->off = 0;\n", WITH(point, resume_point(n, which)));
}

static hole off_until(emitter *e, const node *n, unsigned which) {
    return WITH(off, turn_off(e, n, resume_point(n, which)));
}

/* Whether a condition holds for any of the work-items that must stay together in `n`. */
static hole for_any(emitter *e, const node *n, const char *condition) {
    const function_uniformity *own = uniformity_of(e->p, e->f);
    if (n->syncs_group ? own->may_split : own->lanes_may_split)
        condition = TEXT(e, n->syncs_group ? "__ck_vote(__ck, $condition)" : "sub_group_any($condition)",
                         WITH(condition, condition));
    return WITH(any, e->p->facts.misreads_conditions
                         ? TEXT(e, "(!($condition) == (__ck->nil & 1))", WITH(condition, condition))
                         : condition);
}

static bool is_label(const node *n) { return n->kind == N_LABEL || n->kind == N_CASE; }

/* The block that a label stands directly in, if that block is rewritten. */
static const node *block_of(const node *label) {
    const node *block = label->parent;
    while (is_label(block)) block = block->parent;
    return block->kind == N_BLOCK && block->syncs ? block : NULL;
}

bool put_predicated_jump(emitter *e, const node *jump) {
    const node *target = jump->target;
    bool is_marked = jump->kind == N_GOTO && block_of(target);
    if (!is_marked && target->begin >= e->run->begin && target->end <= e->run_end->end && jump->kind != N_RETURN)
        return false;
    if (jump->kind == N_GOTO && !(is_marked && contains(block_of(target), jump)))
        refuse(e->p, jump, "a goto enters a block, past a barrier that only part of a group may reach");
    put(e, "do { ");
    if (jump->kind == N_RETURN && jump->operand)
        PUT(e, e->f->result->kind == T_VOID ? "($value); " : "__ck_result = ($value); ", NODE(value, jump->operand));
    PUT(e, "$off goto __ck_skip$run; } while (0)",
        WITH(off, turn_off(e, jump, resume_point(target, jump->kind == N_CONTINUE ? AT_NEXT : AT_END))),
        WITH(run, e->run->id));
    return true;
}

/* The pragmas that stand before a statement in its block. Those that open a function's body have been written. */
static void put_pragmas(emitter *e, const node *statement) {
    const node *block = statement->parent;
    if (!statement->rank && block == e->f->body) return;
    const char *text = e->f->unit->text;
    unsigned from = statement->rank ? block->children.at[statement->rank - 1]->end : block->begin;
    const char *first = memchr(text + from, '#', statement->begin - from);
    if (first) PUT(e, "\n$pragmas\n", WITH(pragmas, copy_text(e->p, first, (size_t)(text + statement->begin - first))));
}

static void begin_run(emitter *e, const node *first, const node *last) {
    e->run = first;
    e->run_end = last;
    PUT(e, "if (__ck->off) goto __ck_skip$run;\n", WITH(run, first->id));
}

static void end_run(emitter *e) { PUT(e, ";\n__ck_skip$run:;\n", WITH(run, e->run->id)); }

/* `last` is `first`, or a later statement of the same block. */
static void put_run(emitter *e, const node *first, const node *last) {
    begin_run(e, first, last);
    put_node(e, first);
    for (unsigned rank = first->rank + 1; rank <= last->rank; rank++) {
        const node *next = first->parent->children.at[rank];
        PUT(e, ";\n$pragmas$statement", PART(pragmas, put_pragmas, next), NODE(statement, next));
    }
    end_run(e);
}

/* A jump back makes a loop, which the others wait at the end of. `labels` are those of the block so far. */
static bool ends_loop(const node_list *labels, const node *statement) {
    for (size_t i = 0; i < labels->count; i++)
        if (contains(statement, labels->at[i]->last_jump_back)) return true;
    return false;
}

static void put_jumps_back(emitter *e, const node_list *labels, const node *statement) {
    for (size_t i = labels->count; i--;) {
        const node *label = labels->at[i];
        if (!contains(statement, label->last_jump_back)) continue;
        PUT(e, "if (!__ck->off) $off\n${step}if ($any) goto $label;\n", off_until(e, label, AT_NEXT),
            PART(step, put_step, label->last_jump_back),
            for_any(e, statement->parent, TEXT(e, "__ck->off == $point", WITH(point, resume_point(label, AT_END)))),
            WITH(label, label->name));
        put_resume(e, label, AT_NEXT);
    }
}

static bool may_stand_in_run(const node *statement) { return !statement->syncs && !is_label(statement); }

static void put_statements(emitter *e, const node *block) {
    node *const *all = block->children.at;
    node_list labels = {0};
    for (size_t i = 0; i < block->children.count; i++) {
        node *first = all[i];
        for (node *label = first; is_label(label); label = label->statement)
            if (label->last_jump_back) PUSH(e->p, labels, label);
        put_pragmas(e, first);
        if (may_stand_in_run(first)) {
            while (!ends_loop(&labels, all[i]) && i + 1 < block->children.count && may_stand_in_run(all[i + 1])) i++;
            put_run(e, first, all[i]);
        } else {
            put_statement(e, first);
        }
        put_jumps_back(e, &labels, all[i]);
    }
}

/* Each declarator becomes a declaration, so that its calls are made after those before it have their values. */
static void put_declarations(emitter *e, const node *n) {
    const unit *u = e->f->unit;
    size_t at = end_of_specifiers(u, n->begin, n->children.at[0]->begin);
    token specifiers = {n->begin, u->tokens.at[at].begin};
    for (size_t i = 0; i < n->children.count; i++) {
        const node *declarator = n->children.at[i];
        if (declarator->kind != N_DECLARE)
            refuse(e->p, n, "one declaration defines a type and has a barrier that part of a group may miss");
        size_t end = end_of_item(u, at);
        hoist(e, declarator);
        begin_run(e, declarator, declarator);
        put_source(e, u, specifiers.begin, specifiers.end);
        put(e, " ");
        put_range(e, n, u->tokens.at[at].begin, u->tokens.at[end].begin);
        put_additions(e, u->tokens.at[end].begin);
        put(e, ";");
        if (i + 1 == n->children.count) put_introductions(e, n);
        end_run(e);
        at = end + 1;
    }
}

/* Turns off, until `until`, the work-items for which the condition fails. */
static void put_test(emitter *e, const node *n, unsigned until) {
    PUT(e, "${calls}if (!__ck->off && !($test)) $off\n", PART(calls, hoist, n->condition),
        is_loop(n) ? PART(test, put_loop_test, n) : NODE(test, n->condition), off_until(e, n, until));
}

static void put_scope(emitter *e, const node *n) {
    if (n) PUT(e, "{\n$statement}\n", PART(statement, put_statement, n));
}

static void put_if(emitter *e, const node *n) {
    put_test(e, n, AT_NEXT);
    put_scope(e, n->then);
    if (n->otherwise) PUT(e, "if (!__ck->off) $off\n", off_until(e, n, AT_END));
    put_resume(e, n, AT_NEXT);
    put_scope(e, n->otherwise);
    if (n->otherwise) put_resume(e, n, AT_END);
}

/* The first turn is always walked through, so that no path passes a barrier by. */
static void put_loop(emitter *e, const node *n) {
    put(e, "{\n");
    if (n->start) put_statement(e, n->start);
    size_t start = written(e);
    put_test(e, n, AT_END);
    hole test = WITH(test, take_back(e, start));
    PUT(e, n->kind == N_DO ? "do {\n$body" : "{\n$test}\ndo {\n$body", test, PART(body, put_scope, n->body));
    put_resume(e, n, AT_NEXT);
    PUT(e, "$step{\n$test}\n} while ($any);\n}\n", PART(step, put_scope, n->step), test, for_any(e, n, "!__ck->off"));
    put_resume(e, n, AT_END);
}

static void put_switch_statement(emitter *e, const node *n) {
    PUT(e, "${calls}if (!__ck->off) { switch ($value) {\n", PART(calls, hoist, n->condition),
        NODE(value, n->condition));
    for (size_t i = 0; i < n->cases.count; i++) {
        const node *label = n->cases.at[i];
        if (block_of(label) != n->body)
            refuse(e->p, label, "a nested case label stands beside a barrier that only part of a group may reach");
        put_source(e, e->f->unit, label->begin, label->statement->begin);
        PUT(e, "\n$off break;\n", off_until(e, label, AT_END));
    }
    PUT(e, "}\nif (!__ck->off) $off }\n$body", off_until(e, n, AT_END), PART(body, put_scope, n->body));
    put_resume(e, n, AT_END);
}

static void put_syncing_statement(emitter *e, const node *n) {
    switch (n->kind) {
    case N_LABEL:
    case N_CASE: refuse(e->p, n, "a label stands before a barrier, outside a block");
    case N_BLOCK: PUT(e, "{\n$statements}\n", PART(statements, put_statements, n)); break;
    case N_IF: put_if(e, n); break;
    case N_WHILE:
    case N_DO:
    case N_FOR: put_loop(e, n); break;
    case N_SWITCH: put_switch_statement(e, n); break;
    case N_ATTRIBUTED: put_statement(e, n->statement); break;
    default:
        if (n->kind == N_DECLARATIONS && n->children.count > 1) {
            put_declarations(e, n);
        } else {
            hoist(e, n);
            put_run(e, n, n);
        }
    }
}

static void put_statement(emitter *e, const node *n) {
    for (; is_label(n) && block_of(n); n = n->statement) {
        if (n->kind == N_LABEL) PUT(e, "$name: ", WITH(name, n->name));
        put_resume(e, n, AT_END);
    }
    if (n->syncs)
        put_syncing_statement(e, n);
    else
        put_run(e, n, n);
}

void put_predicated_body(emitter *e) {
    bool has_result = e->f->result->kind != T_VOID;
    if (has_result) {
        const char *like = TEXT(e, "*(__typeof__($type) *)0", WITH(type, spelling_of(e->p, e->f->result)));
        put_zeroed(e, e->f->result, WITH(like, like), "__ck_result");
        put(e, "\n");
    }
    put_statements(e, e->f->body);
    put_resume(e, e->f->body, AT_END);
    if (has_result) put(e, "return __ck_result;\n");
}
