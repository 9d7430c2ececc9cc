/* Puts one unit of the twin together: the device code, then the program with its reachable functions rewritten
 * and the others reduced to prototypes. */
#include "frontend/emit.h"

#include "frontend/parse.h"
#include "frontend/shadow.h"
#include "frontend/sites.h"
#include "frontend/tree.h"
#include "frontend/types.h"
#include "protocol/questions.h"

#include <string.h>

extern const char clpad_device_checks[];

static const char *added_parameters(program *p, const function *f) {
    if (f == p->kernel) return emit_entry_parameters(p);
    const char *text = "__ck_context *__ck";
    for (size_t i = 0; i < f->parameters.count; i++)
        if (is_pointer(f->parameters.at[i]->type))
            text = format(p, "%s, __ck_ref %s", text, shadow_name(p, f->parameters.at[i]));
    return text;
}

static bool is_kernel_attribute(const unit *u, size_t index) {
    return token_is(u, index, "reqd_work_group_size") || token_is(u, index, "work_group_size_hint") ||
           token_is(u, index, "vec_type_hint") || token_is(u, index, "intel_reqd_sub_group_size");
}

static bool is_linkage_keyword(const unit *u, size_t index) {
    return token_is(u, index, "static") || token_is(u, index, "inline") || token_is(u, index, "__inline") ||
           token_is(u, index, "__inline__");
}

static bool has_namesake(program *p, const function *f) {
    for (size_t i = 0; i < p->units.count; i++) {
        const unit *u = p->units.at[i];
        for (size_t k = 0; u != f->unit && k < u->declarations.count; k++)
            if (token_is(u, token_from(u, u->declarations.at[k].name_at), f->name)) return true;
    }
    return false;
}

/* The checks can make a static helper too large to inline. If the optimiser then folds the address of a local variable
 * into it, PoCL miscompiles the kernel. */
static bool must_be_exported(program *p, const function *f) {
    if (!p->facts.folds_local_addresses || !f->is_static) return false;
    bool has_local_variable = false, may_take_it = false;
    for (size_t i = 0; i < p->kernel->variables.count; i++)
        has_local_variable |= p->kernel->variables.at[i]->type->space == __CK_LOCAL;
    for (size_t i = 0; i < f->parameters.count; i++) {
        const type *t = f->parameters.at[i]->type;
        may_take_it |= t->kind == T_RECORD ||
                       (is_pointer(t) && (t->element->space == __CK_LOCAL || t->element->space == __CK_GENERIC));
    }
    return has_local_variable && may_take_it && !has_namesake(p, f);
}

/* A kernel that the checked one calls becomes an ordinary function. */
static void write_header(program *p, const unit *u, const function *f, const declaration *d, clpad_text *out) {
    size_t open = token_from(u, d->name_at);
    unsigned end = d->body_begin ? d->body_begin : d->end, at = d->begin;
    while (!token_is(u, open, "(") && u->tokens.at[open].begin < end) open++;
    if (!token_is(u, open, "(")) refuse(p, NULL, "'%s' is declared through a typedef", f->name);
    size_t close = closing_token(u, open);
    bool demoted = f->is_kernel && f != p->kernel, exported = must_be_exported(p, f);
    for (size_t i = token_from(u, d->begin); u->tokens.at[i].begin < end; i++) {
        bool drops = demoted && (token_is(u, i, "kernel") || token_is(u, i, "__kernel") || is_kernel_attribute(u, i));
        drops |= exported && i < open && is_linkage_keyword(u, i);
        drops |= f->takes_context && !f->parameters.count && i > open && i < close;
        if (!drops && !(i == close && f->takes_context)) continue;
        clpad_text_append(out, u->text + at, u->tokens.at[i].begin - at);
        if (i == close) clpad_text_printf(out, "%s%s)", f->parameters.count ? ", " : "", added_parameters(p, f));
        if (is_kernel_attribute(u, i)) i = closing_token(u, i + 1);
        at = u->tokens.at[i].end;
    }
    clpad_text_append(out, u->text + at, end - at);
}

static const char *emit_references(emitter *e) {
    clpad_text text = {0};
    clpad_text_printf(&text, "%s%s", emit_trace_variables(e), emit_step_variables(e));
    for (size_t i = 0; i < e->f->variables.count; i++) {
        const variable *v = e->f->variables.at[i];
        if (is_traced(v) && !v->is_parameter) PUSH(e->p, e->temporaries, shadow_name(e->p, v));
        if (v->is_parameter && is_pointer(v->type) && !is_traced(v) && e->p->recalls)
            clpad_text_printf(&text, "__ck_keep(__ck, %s, %u, (size_t)%s);\n", shadow_name(e->p, v),
                              v->type->element->space, v->name);
    }
    for (size_t i = 0; i < e->temporaries.count; i++)
        clpad_text_printf(&text, "__ck_ref %s = __CK_NOTHING(__CK_NO_OBJECT);\n", e->temporaries.at[i]);
    return keep_text(e->p, &text);
}

static void write_body(program *p, function *f, clpad_text *out) {
    bool is_entry = f == p->kernel;
    emitter e = {.p = p, .f = f, .leaves = is_entry && has_group_state(p)};
    node *body = f->body;
    /* A pragma may have to come first in its block. */
    unsigned opening = (body->children.count ? body->children.at[0]->begin : body->end - 1) - body->begin;
    const char *statements;
    if (f->predicated) {
        statements = emit_predicated_body(&e);
    } else {
        statements = emit_parts(&e, body) + opening;
        statements = copy_text(p, statements, strlen(statements) - 1);
    }
    const char *prologue = is_entry ? emit_entry_prologue(&e) : "", *references = emit_references(&e);
    clpad_text_append(out, f->unit->text + body->begin, opening);
    unfold(p, format(p, "\n%s%s%s\n%s}", prologue, references, statements, e.leaves ? emit_entry_epilogue(&e) : ""),
           out);
}

/* Lets the layer see that the device defines a macro which was taken for undefined. */
static void write_assumptions(program *p, clpad_text *out) {
    if (!json_object_size(p->assumed)) return;
    const char *name;
    json_t *value;
    clpad_text_puts(out, "#if 0");
    json_object_foreach(p->assumed, name, value) {
        clpad_text_puts(out, " \\\n || ");
        if (!clpad_write_question(out, name)) clpad_text_printf(out, "defined(%s)", name);
    }
    clpad_text_puts(out, "\n__kernel void clpad_stale(void) {}\n#endif\n");
}

const char *emit_unit(program *p, unit *u) {
    clpad_text out = {0};
    bool has_entry = u == p->kernel->unit;
    if (u->generic != p->kernel->unit->generic)
        refuse(p, NULL, "the program's units were compiled in different dialects");
    if (has_entry) write_assumptions(p, &out);
    clpad_text_printf(&out, "%s%s\n", emit_switches(p, u), clpad_device_checks);
    if (has_entry && p->recalls) clpad_text_puts(&out, "__CK_HOT void __ck_introduce_globals(__ck_context *__ck);\n");
    unsigned at = 0;
    for (size_t i = 0; i < u->declarations.count; i++) {
        declaration d = u->declarations.at[i];
        function *f = d.body_begin ? function_of(p, u, d.cursor) : find_definition(p, u, d.cursor);
        if (d.begin < at) d.begin = at; /* one of several declarators */
        copy_source(u, at, d.begin, &out);
        at = d.end;
        if (f && f->body)
            write_header(p, u, f, &d, &out);
        else
            clpad_text_append(&out, u->text + d.begin, (d.body_begin ? d.body_begin : d.end) - d.begin);
        if (d.body_begin && f && f->body)
            write_body(p, f, &out);
        else if (d.body_begin)
            clpad_text_puts(&out, ";");
    }
    copy_source(u, at, (unsigned)u->length, &out);
    if (has_entry && p->recalls) unfold(p, emit_global_introductions(p, u), &out);
    return keep_text(p, &out);
}
