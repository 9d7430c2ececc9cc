/* Rewrites declarations: of variables, of the members that hold pointers into arrays, of the kernel, and of the copies
 * of other functions. Declarators that shared their specifiers may no longer, so each gets a statement of its own. */
#include "frontend/clang/tree.h"
#include "frontend/lower/model.h"

#include <inttypes.h>
#include <string.h>

/* A type that is taken from an expression would bring an array's new address space with it, and lose its lengths. */
static bool borrows_type(lowering *l, const node *declaration_node) {
    bool borrows = false;
    for (size_t i = 0; i < declaration_node->children.count; i++) {
        node *part = declaration_node->children.at[i];
        bool is_operand = part->type && part->begin < declaration_node->begin;
        bool is_inferred = token_is(l->u, token_from(l->u, declaration_node->begin) - 1, "__auto_type");
        if ((is_operand || is_inferred) && shape_of(l, part))
            reject(l, part->begin, "a type with a run-time size must be written out, and not taken from an expression");
        borrows |= is_operand;
    }
    return borrows;
}

static bool changes_type(lowering *l, instance *in, variable *v) {
    return array_of(l, v) || variable_shape(l, v) || leads_to_array(root_of(variable_cell(l, in, v))->pointee);
}

bool needs_splitting(lowering *l, instance *in, const node *declarations) {
    bool needed = false;
    for (size_t i = 0; i < declarations->children.count; i++) {
        const node *n = declarations->children.at[i];
        needed |= n->kind == N_DECLARE && (borrows_type(l, n) || changes_type(l, in, n->variable));
    }
    return needed;
}

/* Defines the lengths in a variable's type, which C99 works out once, where it is declared. */
static const char *define_lengths(lowering *l, instance *in, variable *v) {
    const char *text = "";
    for (const shape *s = variable_shape(l, v); s; s = s->inner) {
        const dimension *d = s->dimension;
        if (d)
            text = format(l->p, "%sconst int %s = %s; ", text, d->name,
                          d->size ? rewritten(l, in, d->size) : excerpt(l, d->text.begin, d->text.end));
    }
    return text;
}

/* A helper is given the start of each of its arrays by the kernel. */
static const char *start_of(lowering *l, const array *a) {
    if (a->storage == CLPAD_STORAGE_INTERLEAVED) return format(l->p, "clpad_items_%s", a->name);
    return a->variable->owner == l->v->kernel ? a->variable->name : format(l->p, "clpad_start_%s", a->name);
}

static const char *declare_start(lowering *l, const array *a) {
    return spell_element(l, a, format(l->p, "*const %s", start_of(l, a)));
}

static const char *define_start(lowering *l, const array *a) {
    return format(l->p, "%s = (%s)CLPAD_STORAGE(%s, \"%s\", %" PRIu64 ", sizeof *%s);", declare_start(l, a),
                  spell_element(l, a, "*"), a->name, a->variable->name, a->element->size, start_of(l, a));
}

const char *list_starts(lowering *l, const function *f, bool with_types) {
    const char *text = "";
    for (size_t i = 0; i < l->v->arrays.count; i++) {
        const array *a = l->v->arrays.at[i];
        if (comes_to(l, f, a)) text = format(l->p, "%s, %s", text, with_types ? declare_start(l, a) : start_of(l, a));
    }
    return text;
}

static const char *clear_array(lowering *l, instance *in, const array *a) {
    const char *element = a->storage == CLPAD_STORAGE_INTERLEAVED ? format(l->p, "CLPAD_AT(%s, clpad_i)", a->name)
                                                                  : format(l->p, "%s[clpad_i]", a->variable->name);
    const char *loops = format(l->p, "for (int clpad_i = 0; clpad_i < %s; clpad_i++)",
                               count_of_shape(l, in, variable_shape(l, a->variable)));
    const type *t = a->element;
    for (int depth = 0; t->kind == T_ARRAY; t = t->element, depth++) {
        const char *i = format(l->p, "clpad_i%d", depth);
        loops = format(l->p, "%s for (int %s = 0; %s < %" PRIu64 "; %s++)", loops, i, i, t->count, i);
        element = format(l->p, "%s[%s]", element, i);
    }
    return format(l->p, " { %s = {}; %s %s = *clpad_zero; }", spell(l, t, NULL, a->cell, "clpad_zero[1]"), loops,
                  element);
}

static const char *declare_array(lowering *l, instance *in, const array *a, node *initializer) {
    const char *name = a->variable->name, *text = "";
    if (a->variable->owner == l->v->kernel)
        text = define_start(l, a);
    else if (a->storage != CLPAD_STORAGE_INTERLEAVED)
        text = format(l->p, "%s = %s;", spell_element(l, a, format(l->p, "*const %s", name)), start_of(l, a));
    if (!initializer) return text;
    if (!a->moved) return format(l->p, "%s%s", text, clear_array(l, in, a));
    type unqualified = *a->element;
    unqualified.is_const = false;
    const char *first = format(l->p, "clpad_first_%s", a->name);
    return format(l->p, "%s %s = %s; *(%s)%s = %s;", text, spell(l, a->element, NULL, a->cell, first),
                  rewritten(l, in, initializer), spell_pointer(l, &unqualified, NULL, a->cell, ""), name, first);
}

static const char *declare_variable(lowering *l, instance *in, const node *n) {
    variable *v = n->variable;
    node *initializer = n->initializer;
    const char *lengths = define_lengths(l, in, v);
    if (array_of(l, v)) return format(l->p, "%s%s", lengths, declare_array(l, in, array_of(l, v), initializer));
    const shape *s = variable_shape(l, v);
    cell *own = NEW(l->p, cell);
    own->pointee = root_of(variable_cell(l, in, v))->pointee;
    const char *text = v->type->space == __CK_LOCAL ? spell(l, v->type, s, own, format(l->p, "__local %s", v->name))
                                                    : spell(l, v->type, s, own, v->name);
    if (!initializer) return format(l->p, "%s%s;", lengths, text);
    return format(l->p, "%s%s = %s;", lengths, text, converted(l, in, initializer, v->type, s));
}

/* A struct, union or enum that the specifiers define goes into `definition`, and they then name it by its tag. */
static const char *read_specifiers(lowering *l, instance *in, const node *declarations, size_t end,
                                   const char **definition) {
    const token *tokens = l->u->tokens.at;
    for (size_t i = 0; i < declarations->children.count; i++) {
        node *n = declarations->children.at[i];
        size_t brace = token_from(l->u, n->begin);
        while (n->kind == N_DEFINE && brace < end && !token_is(l->u, brace, "{")) brace++;
        if (n->kind != N_DEFINE || brace >= end) continue;
        rewritten(l, in, n); /* for its refusal of run-time sizes */
        size_t after = closing_token(l->u, brace) + 1;
        while (token_is(l->u, after, "__attribute__")) after = closing_token(l->u, after + 1) + 1;
        const char *tag = defines_nameless_type(n) ? invented_tag(l, n->begin) : "";
        *definition = format(l->p, "%s%s %s; ", excerpt(l, n->begin, tokens[brace].begin), tag,
                             excerpt(l, tokens[brace].begin, tokens[after - 1].end));
        return format(l->p, "%s%s %s", excerpt(l, declarations->begin, tokens[brace].begin), tag,
                      excerpt(l, tokens[after - 1].end, tokens[end].begin));
    }
    return excerpt(l, declarations->begin, tokens[end].begin);
}

const char *split_declarations(lowering *l, instance *in, const node *declarations) {
    const unit *u = l->u;
    const char *text = "", *specifiers = NULL;
    size_t at = 0;
    for (size_t i = 0; i < declarations->children.count; i++) {
        const node *n = declarations->children.at[i];
        if (n->kind != N_DECLARE) continue;
        const char *gap = "";
        if (!specifiers) {
            at = end_of_specifiers(u, declarations->begin, n->begin);
            specifiers = read_specifiers(l, in, declarations, at, &text);
        } else {
            bool same_line = place_at(u, u->tokens.at[at - 1].begin).line == place_of(n).line;
            gap = same_line && !array_of(l, n->variable) ? " " : format(l->p, "%s    ", line_mark(l, n->begin));
        }
        size_t end = end_of_item(u, at);
        const char *statement =
            borrows_type(l, n) || changes_type(l, in, n->variable)
                ? declare_variable(l, in, n)
                : format(l->p, "%s%s%s;", specifiers, specifiers[strlen(specifiers) - 1] == ' ' ? "" : " ",
                         rewritten_range(l, in, n, u->tokens.at[at].begin, u->tokens.at[end].begin));
        text = format(l->p, "%s%s%s", text, gap, statement);
        at = end + 1;
    }
    return text;
}

static const char *rewrite_parameter(lowering *l, instance *in, variable *v, token extent) {
    bool is_kernel = in == l->v->instances.at[0];
    if (array_of(l, v)) return spell(l, v->type, NULL, NULL, format(l->p, "clpad_unused_%s", v->name));
    type plain = *v->type;
    /* The library assigns to an argument whose value it builds in. */
    if (is_kernel && plain.kind == T_INTEGER) plain.is_const = false;
    if (!changes_type(l, in, v) && !has_bracket(l, extent.begin, extent.end) && plain.is_const == v->type->is_const)
        return excerpt(l, extent.begin, extent.end);
    return spell(l, &plain, variable_shape(l, v), variable_cell(l, in, v), v->name);
}

/* From the parenthesis after the name up to the body, with `more` after the last parameter. */
static const char *rewrite_parameters(lowering *l, instance *in, const declaration *d, const char *more) {
    const unit *u = l->u;
    size_t at = token_from(u, d->name_at) + 1, close = closing_token(u, at);
    const char *text = "(";
    for (size_t i = 0; i < in->function->parameters.count; i++) {
        size_t first = ++at;
        while (at < close && !token_is(u, at, ",")) at = closing_token(u, at) + 1;
        token extent = {u->tokens.at[first].begin, u->tokens.at[at - 1].end};
        text = format(l->p, "%s%s%s%s", text, i ? "," : "", excerpt(l, u->tokens.at[first - 1].end, extent.begin),
                      rewrite_parameter(l, in, in->function->parameters.at[i], extent));
    }
    if (!in->function->parameters.count) more = *more ? more + strlen(", ") : "void";
    return format(l->p, "%s%s%s", text, more, excerpt(l, u->tokens.at[close].begin, d->body_begin));
}

/* What follows the opening brace. */
static const char *rewrite_body(lowering *l, instance *in) {
    const function *f = in->function;
    const char *start = "";
    for (size_t i = 0; i < f->parameters.count; i++) {
        variable *v = f->parameters.at[i];
        const array *a = array_of(l, v);
        start = format(l->p, "%s%s", start, define_lengths(l, in, v));
        if (a)
            start = format(l->p, "%s%s = (%s)CLPAD_STORAGE(%s, \"%s\", 1, 1); ", start,
                           spell(l, v->type, variable_shape(l, v), variable_cell(l, in, v), v->name),
                           spell_pointer(l, v->type->element, NULL, a->cell, ""), a->name, v->name);
    }
    for (size_t i = 0; f == l->v->kernel && i < l->v->arrays.count; i++)
        if (l->v->arrays.at[i]->variable->owner != f)
            start = format(l->p, "%s%s ", start, define_start(l, l->v->arrays.at[i]));
    return format(l->p, "%s%s%s", *start ? " " : "", start, rewritten(l, in, f->body) + 1);
}

const char *name_of_instance(lowering *l, instance *in) {
    if (in->name) return in->name;
    const function *f = in->function;
    const declaration *d = definition_of(l, f);
    if (f->is_kernel) reject(l, d->name_at, "'%s' is a kernel, so it cannot be given a run-time-sized array", f->name);
    const char *parameters = rewrite_parameters(l, in, d, list_starts(l, f, true)),
               *body = format(l->p, "{%s", rewrite_body(l, in));
    const char *marker = "clpad_function";
    const char *pattern = is_pointer(f->result) ? spell_pointer(l, f->result->element, NULL, in->result, marker)
                                                : spell(l, f->result, NULL, NULL, marker);
    const char *name_at = strstr(pattern, marker);
    for (size_t i = 0;; i++) {
        const clone *c = i < l->v->clones.count ? &l->v->clones.at[i] : NULL;
        in->name = c ? c->name : format(l->p, "clpad_%s_%zu", f->name, i + 1);
        const char *header = format(l->p, "static %.*s%s%s%s", (int)(name_at - pattern), pattern, in->name, parameters,
                                    name_at + strlen(marker));
        if (c && (c->function != f || !is(c->header, header) || !is(c->body, body))) continue;
        if (!c) PUSH(l->p, l->v->clones, (clone){f, in->name, header, body});
        return in->name;
    }
}

/* All the members that one statement declares are written anew. */
static void rewrite_fields(lowering *l, const member *m) {
    edit e = {.range = m->extent, .text = ""};
    for (size_t i = 0; i < l->v->edits.count; i++)
        if (l->v->edits.at[i].range.begin == e.range.begin) return;
    member_list siblings = members_declared_with(l->p, m);
    for (size_t i = 0; i < siblings.count; i++) {
        member sibling = siblings.at[i];
        const field *known = map_get(&l->v->field_index, &sibling.name_at, sizeof sibling.name_at);
        e.text = format(l->p, "%s%s%s", e.text, *e.text ? "; " : "",
                        spell(l, sibling.type, NULL, known ? known->cell : NULL,
                              token_text(l->p, l->u, token_from(l->u, sibling.name_at))));
        e.range.end = sibling.extent.end;
    }
    PUSH(l->p, l->v->edits, e);
}

void rewrite_kernel(lowering *l) {
    version *v = l->v;
    for (size_t i = 0; i < v->fields.count; i++)
        if (leads_to_array(v->fields.at[i]->cell)) rewrite_fields(l, &v->fields.at[i]->member);
    const char *arrays = "";
    for (size_t i = 0; i < v->arrays.count; i++) {
        const array *a = v->arrays.at[i];
        arrays = format(l->p, "%s, CLPAD_%s(%s, %s)", arrays,
                        a->storage == CLPAD_STORAGE_SHARED ? "SHARED" : "PER_ITEM", spell_element(l, a, ""), a->name);
    }
    const declaration *d = definition_of(l, v->kernel);
    const char *header = format(l->p, "%s%s", excerpt(l, d->begin, l->u->tokens.at[token_from(l->u, d->name_at)].end),
                                rewrite_parameters(l, v->instances.at[0], d, arrays));
    const char *body = rewrite_body(l, v->instances.at[0]);
    v->text =
        format(l->p, "%s{ CLPAD_BEGIN(%s);%.*sCLPAD_END; }", header, v->kernel->name, (int)strlen(body) - 1, body);
}
