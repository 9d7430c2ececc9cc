/* Puts one unit of the twin together: the device code, then the program with its reachable functions rewritten
 * and the others reduced to prototypes. */
#include "frontend/emit/unit.h"

#include "frontend/analysis/sites.h"
#include "frontend/analysis/uniformity.h"
#include "frontend/analysis/workarounds.h"
#include "frontend/clang/declarations.h"
#include "frontend/emit/emit.h"
#include "frontend/emit/entry.h"
#include "frontend/emit/home.h"
#include "frontend/emit/prelude.h"

static void put_added_parameters(emitter *e) {
    if (e->f->parameters.count) put(e, ", ");
    if (e->f == e->p->kernel) {
        put_entry_parameters(e);
        return;
    }
    put(e, "__ck_context *__ck");
    for (size_t i = 0; i < e->f->parameters.count; i++)
        if (is_pointer(e->f->parameters.at[i]->type))
            PUT(e, ", __ck_ref $name", WITH(name, companion_of(e, e->f->parameters.at[i])));
}

static bool is_kernel_attribute(const unit *u, size_t index) {
    return token_is(u, index, "reqd_work_group_size") || token_is(u, index, "work_group_size_hint") ||
           token_is(u, index, "vec_type_hint") || token_is(u, index, "intel_reqd_sub_group_size") ||
           token_is(u, index, "qcom_reqd_sub_group_size");
}

static bool is_linkage_keyword(const unit *u, size_t index) {
    return token_is(u, index, "static") || token_is(u, index, "inline") || token_is(u, index, "__inline") ||
           token_is(u, index, "__inline__");
}

/* A kernel that the checked one calls becomes an ordinary function. */
static void put_header(emitter *e, const unit *u, const declaration *d) {
    program *p = e->p;
    const function *f = e->f;
    size_t open = token_from(u, d->name_at);
    unsigned end = d->body_begin ? d->body_begin : d->end, at = d->begin;
    while (!token_is(u, open, "(") && u->tokens.at[open].begin < end) open++;
    if (!token_is(u, open, "(")) refuse(p, NULL, "'%s' is declared through a typedef", f->name);
    size_t close = closing_token(u, open);
    bool demoted = f->is_kernel && f != p->kernel, exported = must_be_exported(p, f), apart = is_never_inlined(p, f);
    if (apart && d->body_begin) put(e, "__attribute__((noinline)) ");
    if (f == p->kernel && p->uses_sub_groups && d->body_begin) put(e, "__CK_SAME_SUB_GROUPS ");
    for (size_t i = token_from(u, d->begin); u->tokens.at[i].begin < end; i++) {
        bool drops = demoted && (token_is(u, i, "kernel") || token_is(u, i, "__kernel") || is_kernel_attribute(u, i));
        drops |= exported && i < open && is_linkage_keyword(u, i);
        drops |= apart && (token_is(u, i, "always_inline") || token_is(u, i, "__always_inline__"));
        drops |= f->takes_context && !f->parameters.count && i > open && i < close;
        if (!drops && !(i == close && f->takes_context)) continue;
        put_source(e, u, at, u->tokens.at[i].begin);
        if (i == close) put_added_parameters(e), put(e, ")");
        if (is_kernel_attribute(u, i)) i = closing_token(u, i + 1);
        at = u->tokens.at[i].end;
    }
    put_source(e, u, at, end);
}

static void put_references(emitter *e) {
    FOR_CHECKS(check, e->p, begin_function) check->begin_function(e);
    put_step_variables(e);
    for (size_t i = 0; i < e->f->variables.count; i++) {
        const variable *v = e->f->variables.at[i];
        if (is_traced(v) && !v->is_parameter) PUSH(e->p, e->temporaries, companion_of(e, v));
        if (v->is_parameter && is_pointer(v->type) && !is_traced(v) && e->p->recalls)
            PUT(e, "__ck_keep(__ck, $ref, $space, (size_t)$name);\n", WITH(ref, companion_of(e, v)),
                WITH(space, v->type->element->space), WITH(name, v->name));
    }
    for (size_t i = 0; i < e->temporaries.count; i++)
        PUT(e, "__ck_ref $name = " NO_REF ";\n", WITH(name, e->temporaries.at[i]));
    e->temporaries.count = 0;
}

static void put_body(emitter *e) {
    const node *body = e->f->body;
    /* A pragma may have to come first in its block. */
    unsigned opening = body->children.count ? body->children.at[0]->begin : body->end - 1;
    put_source(e, e->f->unit, body->begin, opening);
    put(e, "\n");
    if (e->f == e->p->kernel) put_entry_prologue(e);

    /* Only the statements tell which temporaries must stand before them. */
    size_t start = written(e);
    if (uniformity_of(e->p, e->f)->predicated)
        put_predicated_body(e);
    else
        put_range(e, body, opening, body->end - 1);
    const char *statements = take_back(e, start);
    put_references(e);
    PUT(e, "\n$statements\n", WITH(statements, statements)); /* the first may be a loop's pragma */
    if (e->f == e->p->kernel) put_entry_epilogue(e);
    put(e, "}");
}

static void put_function(emitter *e, unit *u, const declaration *d) {
    e->f = d->body_begin ? function_of(e->p, u, d->cursor) : find_definition(e->p, u, d->cursor);
    if (e->f && e->f->body) {
        put_header(e, u, d);
        if (d->body_begin) put_body(e);
    } else {
        put_source(e, u, d->begin, d->body_begin ? d->body_begin : d->end);
        if (d->body_begin) put(e, ";");
    }
}

const char *emit_unit(program *p, unit *u) {
    if (u->generic != p->kernel->unit->generic)
        refuse(p, NULL, "the program's units were compiled in different dialects");
    emitter e = {
        .p = p, .raisings = raisings_in(p, u), .treatments = allocate(p, p->node_count + 1, sizeof(treatment))};
    bool has_table = u == p->kernel->unit && p->recalls;
    put_prelude(&e, u);
    if (has_table) put(&e, "__CK_HOT void __ck_introduce_globals(__ck_context *__ck);\n");
    unsigned at = 0;
    for (size_t i = 0; i < u->declarations.count; i++) {
        declaration d = u->declarations.at[i];
        if (d.begin < at) d.begin = at; /* one of several declarators */
        put_source(&e, u, at, d.begin);
        put_function(&e, u, &d);
        at = d.end;
    }
    put_source(&e, u, at, (unsigned)u->length);
    if (has_table) put_global_introductions(&e);
    put_home_kernel(&e);
    return take_back(&e, 0);
}
