/* Writes the compiled file: the manifest, then the program. Each kernel with run-time sizes has its own version of the
 * program, and all other kernels share version 0. What the versions have in common is written once, and the rest under
 * conditions on CLPAD_KERNEL.
 *
 * Until the last step, each line starts with a mark of the line that it came from, so that text may be moved, dropped
 * and repeated freely. The marks then become blank lines or #line directives. */
#include "frontend/lower/model.h"

#include "library/plan/layout.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BLANK_LINES = 3 };

static bool is_edited(const version *v, unsigned begin, unsigned end) {
    for (size_t i = 0; i < v->edits.count; i++)
        if (v->edits.at[i].range.begin >= begin && v->edits.at[i].range.begin < end) return true;
    return false;
}

static void write_place(lowering *l, clpad_text *out, const char *prefix, place where) {
    const char *name = file_name(l, where.file);
    clpad_text_printf(out, "%s%u ", prefix, where.line);
    clpad_write_quoted(out, name);
    clpad_text_puts(out, "\n");
}

static void resolve_marks(lowering *l, const char *text, clpad_text *out) {
    place next = {SIZE_MAX, 0};
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        const place *origin = NULL;
        if (*text == LINE_MARK[1]) {
            char *rest;
            origin = &l->u->places.at[strtoul(text + 1, &rest, 10)];
            text = rest + 1;
        }
        length = strcspn(text, "\n");
        if (strspn(text, " \t") == length) continue;
        bool is_near = origin && origin->file == next.file && origin->line - next.line <= MOST_BLANK_LINES;
        for (; is_near && next.line < origin->line; next.line++) clpad_text_puts(out, "\n");
        if (origin && !is_near) write_place(l, out, "#line ", next = *origin);
        clpad_text_append(out, text, length);
        clpad_text_puts(out, "\n");
        next = origin ? (place){next.file, next.line + 1} : (place){SIZE_MAX, 0};
    }
}

static const char *kind_of_parameter(lowering *l, const variable *v) {
    if (array_of(l, v)) return "moved";
    if (is_pointer(v->type)) return v->type->element->space == __CK_LOCAL ? "local" : "buffer";
    const char *spelling = spelling_of(l->p, canonical_type_of(l->p, v->type));
    return strstr(spelling, "_write") || strstr(spelling, "pipe ") ? "opaque" : "value";
}

static void describe_kernel(lowering *l, const function *f, clpad_text *out) {
    const version *v = l->v;
    clpad_text_printf(out, "// kernel %s %u\n", f->name, v->number);
    for (size_t i = 0; i < f->parameters.count; i++)
        clpad_text_printf(out, "//   parameter %s %s\n", kind_of_parameter(l, f->parameters.at[i]),
                          *f->parameters.at[i]->name ? f->parameters.at[i]->name : "unnamed");
    uint64_t own = 0;
    variable_list locals = local_variables_of(l->p, (function *)f);
    for (size_t i = 0; i < locals.count; i++)
        if (!array_of(l, locals.at[i])) own = clpad_align_up(own, locals.at[i]->type->align) + locals.at[i]->type->size;
    if (own) clpad_text_printf(out, "//   local %" PRIu64 "\n", own);
    for (size_t i = 0; i < v->definitions.count; i++) clpad_text_printf(out, "//   %s\n", v->definitions.at[i]);
    for (size_t i = 0; i < v->arrays.count; i++) {
        const array *a = v->arrays.at[i], *first = a;
        for (size_t k = i; k--;)
            if (governor(a->cell) && root_of(v->arrays.at[k]->cell) == root_of(a->cell)) first = v->arrays.at[k];
        clpad_text_printf(out, "//   array %s%s %s size %" PRIu64 " align %u", a->name, a->lengths,
                          clpad_storage_names[a->storage], a->element->size, a->align);
        if (first != a) clpad_text_printf(out, " beside %s", first->name);
        clpad_text_puts(out, a->pinned ? " pinned type " : " type ");
        clpad_write_quoted(out, spell_element(l, a, ""));
        write_place(l, out, " at ", a->variable->place);
    }
}

static version *version_of(const lowering *l, const function *kernel) {
    version *own = map_get(&l->version_index, &kernel, sizeof kernel);
    return own ? own : l->versions.at[0];
}

typedef LIST(version *) version_list;

typedef struct {
    lowering *l;
    map *wanted;          /* for each version, the names of the functions that it has as they were written */
    map users;            /* by a function's name, the version_list of those that have it in any form */
    version_list editors; /* those that change text outside functions */
    size_t first_version;
    bool stand_ins;
    string_list pieces;
} writer;

/* Versions come in order. */
static void add_user(writer *w, const char *name, version *v) {
    version_list **users = (version_list **)map_slot(w->l->p, &w->users, name, strlen(name));
    if (!*users) *users = NEW(w->l->p, version_list);
    if (!(*users)->count || (*users)->at[(*users)->count - 1] != v) PUSH(w->l->p, **users, v);
}

/* The function whose name stands at `offset`, and all that it calls. */
static void want(writer *w, version *v, unsigned offset) {
    string_list added = {0};
    collect_callees(w->l, offset, offset + 1, &w->wanted[v->number], &added);
    for (size_t i = 0; i < added.count; i++) add_user(w, added.at[i], v);
}

/* `written` is the function as it stands, for a version without edits. */
static const char *function_text(writer *w, const declaration *d, unsigned end, const char *written) {
    lowering *l = w->l;
    const version *v = l->v;
    const char *name = name_of_declaration(l, d), *mark = line_mark(l, d->begin), *text = "";
    const function *f = find_definition(l->p, l->u, d->cursor);
    if (f && f == v->kernel) return d->body_begin ? format(l->p, "%s%s", mark, v->text) : "";
    if (f && d->body_begin && !v->number && w->stand_ins && version_of(l, f)->number)
        return format(l->p, "%s%s{}", mark, excerpt(l, d->begin, d->body_begin));
    if (has_name(&w->wanted[v->number], name))
        text = is_edited(v, d->begin, end) ? format(l->p, "%s%s", mark, excerpt(l, d->begin, end)) : written;
    for (size_t i = 0; i < v->clones.count; i++) {
        const clone *c = &v->clones.at[i];
        if (c->function == f) text = format(l->p, "%s%s%s%s", text, mark, c->header, d->body_begin ? c->body : ";");
    }
    return text;
}

/* One text of a part of the program, and the versions that have it. */
typedef struct {
    const char *text;
    LIST(unsigned) users;
} alternative;

typedef struct {
    LIST(alternative *) all;
    map by_text;
    alternative *last;
} alternatives;

static void add_alternative(writer *w, alternatives *found, const char *text, unsigned user) {
    program *p = w->l->p;
    if (!*text || user < w->first_version) return;
    if (!found->last || found->last->text != text) {
        alternative **known = (alternative **)map_slot(p, &found->by_text, text, strlen(text));
        if (!*known) PUSH(p, found->all, *known = NEW(p, alternative));
        found->last = *known;
        found->last->text = text;
    }
    PUSH(p, found->last->users, user);
}

/* Writes each distinct text of one part of the program, under the condition that it applies. */
static void write_alternatives(writer *w, const alternatives *found) {
    lowering *l = w->l;
    for (size_t i = 0; i < found->all.count; i++) {
        const alternative *a = found->all.at[i];
        clpad_text text = {0};
        bool is_common = a->users.count == l->versions.count - w->first_version;
        for (size_t k = 0; k < a->users.count && !is_common; k++)
            clpad_text_printf(&text, "%sCLPAD_KERNEL == %u", k ? " || " : "\n#if ", a->users.at[k]);
        clpad_text_printf(&text, "%s%s", a->text, is_common ? "" : "\n#endif");
        PUSH(l->p, w->pieces, keep_text(l->p, &text));
    }
}

static const char *marked_excerpt(lowering *l, version *v, unsigned begin, unsigned end) {
    l->v = v;
    return format(l->p, "%s%s", line_mark(l, begin), excerpt(l, begin, end));
}

static void write_function(writer *w, const declaration *d, unsigned end) {
    lowering *l = w->l;
    const char *name = name_of_declaration(l, d), *written = marked_excerpt(l, l->versions.at[0], d->begin, end);
    const version_list *users = map_get(&w->users, name, strlen(name));
    alternatives found = {0};
    for (size_t i = 0; users && i < users->count; i++) {
        l->v = users->at[i];
        add_alternative(w, &found, function_text(w, d, end, written), l->v->number);
    }
    write_alternatives(w, &found);
}

static void write_between(writer *w, unsigned begin, unsigned end) {
    lowering *l = w->l;
    const char *written = marked_excerpt(l, l->versions.at[0], begin, end);
    bool differs = false;
    for (size_t i = 0; i < w->editors.count && token_from(l->u, begin) != token_from(l->u, end); i++)
        differs |= is_edited(w->editors.at[i], begin, end);
    if (!differs) PUSH(l->p, w->pieces, written);
    alternatives found = {0};
    for (unsigned i = 0; differs && i < l->versions.count; i++) {
        version *v = l->versions.at[i];
        add_alternative(w, &found, is_edited(v, begin, end) ? marked_excerpt(l, v, begin, end) : written, i);
    }
    write_alternatives(w, &found);
}

static void write_program(writer *w) {
    lowering *l = w->l;
    const unit *u = l->u;
    unsigned at = 0;
    for (const declaration *d = u->declarations.at; d < u->declarations.at + u->declarations.count; d++) {
        size_t next = token_from(u, d->end);
        while (!d->body_begin && next + 1 < u->tokens.count && !token_is(u, next, ";"))
            next = closing_token(u, next) + 1;
        if (d->begin < at) continue;
        write_between(w, at, d->begin);
        at = d->body_begin ? d->end : u->tokens.at[next].end;
        write_function(w, d, at);
    }
    write_between(w, at, (unsigned)u->length);
}

/* `undefined` are the declarations of functions that another file may define. */
static void list_needs(writer *w, version *v, const declaration_list *undefined) {
    for (size_t i = 0; i < v->instances.count; i++) {
        const instance *in = v->instances.at[i];
        for (size_t k = 0; k < in->calls.count; k++)
            if (!callee_of(in, in->calls.at[k])) want(w, v, in->calls.at[k]->begin);
    }
    for (size_t i = 0; i < undefined->count; i++) want(w, v, undefined->at[i]->name_at);
    for (size_t i = 0; i < v->clones.count; i++) add_user(w, v->clones.at[i].function->name, v);
    add_user(w, v->kernel->name, v);
    if (v->edits.count) PUSH(w->l->p, w->editors, v);
}

const char *write_output(lowering *l, bool stand_ins) {
    writer w = {.l = l,
                .wanted = allocate(l->p, l->versions.count, sizeof *w.wanted),
                .first_version = !stand_ins && l->versions.count > 1,
                .stand_ins = stand_ins};
    declaration_list undefined = {0};
    clpad_text out = {0};
    clpad_text_printf(&out, CLPAD_MANIFEST_MARK "%d\n", CLPAD_MANIFEST_VERSION);
    for (size_t i = 0; i < l->u->declarations.count; i++) {
        const declaration *d = &l->u->declarations.at[i];
        const function *f = d->body_begin ? function_of(l->p, l->u, d->cursor) : NULL;
        if (!find_definition(l->p, l->u, d->cursor)) PUSH(l->p, undefined, d);
        if (!f) continue;
        l->v = version_of(l, f);
        if (f->is_kernel) describe_kernel(l, f, &out);
        if (stand_ins && l->v->number) add_user(&w, f->name, l->versions.at[0]);
        /* Other programs may be linked with the stand-ins' and call any function. */
        if (!l->v->number && (f->is_kernel || (stand_ins && !has_name(&l->affected, f->name)))) {
            w.first_version = 0;
            want(&w, l->v, d->name_at);
        }
    }
    clpad_text_puts(&out,
                    "// end\n\n#ifndef CLPAD_KERNEL\n#error \"this file was written by clpad compile, and must be "
                    "given to clpad_create\"\n#endif\n\n");
    for (size_t i = 1; i < l->versions.count; i++) {
        version *v = l->versions.at[i];
        list_needs(&w, v, &undefined);
        for (size_t k = 0; k < v->copiers.count; k++)
            PUSH(l->p, w.pieces, format(l->p, "\n#if CLPAD_KERNEL == %zu%s\n#endif", i, v->copiers.at[k]));
    }
    write_program(&w);
    clpad_text program_text = {0};
    for (size_t i = 0; i < w.pieces.count; i++) clpad_text_puts(&program_text, w.pieces.at[i]);
    resolve_marks(l, keep_text(l->p, &program_text), &out);
    return keep_text(l->p, &out);
}
