/* The formula for an expression, as library/plan/formula.c reads it. */
#include "frontend/lower/terms.h"

#include "frontend/ir/builtins.h"
#include "library/plan/formula.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const term *keep_term(state *s, term t) {
    term *kept = NEW(s->a->l->p, term);
    *kept = t;
    return kept;
}

const term *unknown_term(state *s, const char *obstacle) { return keep_term(s, (term){.obstacle = obstacle}); }

/* Puts the parts, in order, for the '@' of the pattern. */
const term *combine_terms(state *s, const char *pattern, const term *a, const term *b, const term *c) {
    term t = {.parts = {a, b, c}};
    for (size_t i = 0; i < 3 && t.parts[i]; i++)
        if (!t.parts[i]->text) return t.parts[i];
    clpad_text text = {0};
    for (size_t next = 0; *pattern; pattern++) {
        if (*pattern == '@' && next < 3 && t.parts[next])
            clpad_text_puts(&text, t.parts[next++]->text);
        else
            clpad_text_append(&text, pattern, 1);
    }
    t.text = keep_text(s->a->l->p, &text);
    return strlen(t.text) > LONGEST_FORMULA ? named_term(s, "part", keep_term(s, t)) : keep_term(s, t);
}

static const char *type_name(const type *t) {
    return t->is_bool ? "bool" : clpad_scalar_name((clpad_scalar){(uint8_t)t->size, t->is_signed, t->kind == T_FLOAT});
}

bool is_number(const type *t) { return t && (t->kind == T_INTEGER || (t->kind == T_FLOAT && t->size > 2)); }

const term *cast_term(state *s, const type *to, const term *t) {
    return combine_terms(s, format(s->a->l->p, "(%s)@", type_name(to)), t, NULL, NULL);
}

static const term *number(state *s, const type *t, int64_t value) {
    program *p = s->a->l->p;
    const char *name = type_name(t);
    if (is(name, "int") && value >= 0) return keep_term(s, (term){.text = format(p, "%" PRId64, value)});
    return keep_term(s, (term){.text = format(p, "(%s)%" PRIu64, name, (uint64_t)value)});
}

static const term *real_number(state *s, const type *t, double value) {
    if (value >= 0 && value < 1 << 24 && value == (int)value) return cast_term(s, t, text_term(s, "%d", (int)value));
    union {
        float value;
        uint32_t bits;
    } narrow = {(float)value};
    union {
        double value;
        uint64_t bits;
    } broad = {value};
    return text_term(s, "as_%s(%" PRIu64 ")", type_name(t), t->size == sizeof(float) ? narrow.bits : broad.bits);
}

const char *fresh_name(analysis *a, const char *wanted) {
    program *p = a->l->p;
    if (!clpad_is_name(wanted)) wanted = "value";
    const char *name = wanted;
    unsigned **uses = (unsigned **)map_slot(p, &a->uses, wanted, strlen(wanted));
    if (!*uses) *uses = NEW(p, unsigned);
    while (has_name(&a->names, name)) name = format(p, "%s_%u", wanted, ++**uses + 1);
    *map_slot(p, &a->names, name, strlen(name)) = a;
    return name;
}

/* A name keeps a formula from growing with each use. */
const term *named_term(state *s, const char *wanted, const term *t) {
    if (!t->text || t->definition || t->origin) return t;
    const char *name = fresh_name(s->a, wanted);
    return keep_term(
        s, (term){.text = name, .parts = {t}, .definition = format(s->a->l->p, "let %s = %s", name, t->text)});
}

void bind_term(state *s, const variable *v, const term *value) {
    binding *b = NEW(s->a->l->p, binding);
    *b = (binding){v, named_term(s, v->name, value), s->bindings};
    s->bindings = b;
}

static const term *bound_value(const state *s, const variable *v) {
    for (const binding *b = s->bindings; b; b = b->older)
        if (b->variable == v) return b->value;
    return NULL;
}

static size_t index_of(const state *s, const variable *parameter) {
    size_t index = 0;
    while (s->a->l->v->kernel->parameters.at[index] != parameter) index++;
    return index;
}

static const term *input(state *s, const variable *v, const type *t, const char *offset) {
    lowering *l = s->a->l;
    const char *key = format(l->p, "%s %zu %s", type_name(t), index_of(s, v), offset);
    const term *known = map_get(&s->a->names, key, strlen(key));
    if (known) return known;
    bool whole = is_number(v->type) && clpad_is_name(v->name);
    const char *name = whole ? v->name : fresh_name(s->a, format(l->p, "%s_at_%s", v->name, offset));
    known = keep_term(s, (term){.text = name, .definition = format(l->p, "input %s %s", name, key)});
    *map_slot(l->p, &s->a->names, key, strlen(key)) = (void *)known;
    return known;
}

const term *variable_term(state *s, const variable *v) {
    program *p = s->a->l->p;
    if (set_has(&s->a->l->addressed, v->id)) return unknown_term(s, format(p, "'%s', whose address is taken", v->name));
    const term *value = bound_value(s, v);
    if (value) return value;
    bool is_argument = v->is_parameter && v->owner == s->a->l->v->kernel;
    if (is_argument && is_number(v->type)) return input(s, v, v->type, "0");
    if (is_argument && (!is_pointer(v->type) || v->type->element->space == __CK_CONSTANT))
        return keep_term(s, (term){.text = "0", .origin = v});
    int64_t initial;
    if (v->type->space == __CK_CONSTANT && v->type->kind == T_INTEGER && initial_value(v, &initial))
        return number(s, v->type, initial);
    return unknown_term(s, format(p, "memory ('%s')", v->name));
}

static int lane_index(const char *name) {
    static const char letters[] = "xyzwrgba", digits[] = "0123456789abcdef";
    if (!name[1] && strchr(letters, *name)) return (int)(strchr(letters, *name) - letters) % 4;
    const char *digit = (*name | ' ') == 's' && name[1] && !name[2] ? strchr(digits, name[1] | ' ') : NULL;
    return digit ? (int)(digit - digits) : -1;
}

static const term *moved_by(state *s, const term *where, uint64_t bytes) {
    if (!where->origin || !bytes) return where;
    term sum = where->parts[0] ? *combine_terms(s, format(s->a->l->p, "(@ + %" PRIu64 ")", bytes), where, NULL, NULL)
                               : *text_term(s, "%llu", strtoull(where->text, NULL, 10) + bytes);
    sum.origin = where->origin;
    return keep_term(s, sum);
}

/* A negative `step` goes back. */
static const term *indexed(state *s, const term *where, node *index, int64_t step) {
    if (!where->origin) return where;
    term sum =
        *combine_terms(s, format(s->a->l->p, "(@ + (long)@ * %" PRId64 ")", step), where, term_of(s, index), NULL);
    sum.origin = sum.text ? where->origin : NULL;
    return keep_term(s, sum);
}

/* Where an lvalue lies, if that is in an argument or in the constant memory that one points to. */
static const term *locate(state *s, node *n) {
    n = strip(n);
    if (n->kind == N_VARIABLE) return variable_term(s, n->variable);
    bool is_part = n->kind == N_MEMBER || (n->kind == N_LANES && lane_index(n->name) >= 0);
    bool is_constant = (n->kind == N_INDEX || n->op == OP_DEREFERENCE) && is_pointer(n->base->type) &&
                       n->base->type->element->space == __CK_CONSTANT;
    const term *base = is_constant || (is_part && n->arrow) ? term_of(s, n->base) : is_part ? locate(s, n->base) : NULL;
    if (!base || (!base->origin && (is_constant || n->arrow)))
        return unknown_term(s, format(s->a->l->p, "memory ('%s')", text_of(s->a->l->p, n)));
    if (n->kind == N_INDEX) return indexed(s, base, n->index, (int64_t)n->type->size);
    return moved_by(s, base, n->kind == N_LANES ? (uint64_t)lane_index(n->name) * n->type->size : n->offset);
}

static const term *measure_image(state *s, const char *query, node *image) {
    const term *where = term_of(s, image);
    return where->origin ? text_term(s, "%s(%zu)", query, index_of(s, where->origin)) : where;
}

static const term *read_lvalue(state *s, node *n) {
    static const char *const sides[] = {"get_image_width", "get_image_height", "get_image_depth"};
    program *p = s->a->l->p;
    node *base = n->kind == N_LANES ? strip(n->base) : NULL;
    unsigned side = base && base->builtin && is(base->name, "get_image_dim") ? (unsigned)lane_index(n->name) : 3;
    if (side < 3) return measure_image(s, sides[side], base->children.at[0]);
    const term *where = locate(s, n);
    if (n->kind == N_VARIABLE || !where->text) return where;
    if (!where->origin || is_pointer(n->type) || (n->type->kind == T_ARRAY && !is_pointer(where->origin->type)))
        return unknown_term(s, format(p, "memory ('%s')", text_of(p, n)));
    if (!is_number(n->type)) return where;
    if (!is_pointer(where->origin->type)) return input(s, where->origin, n->type, where->text);
    const char *pattern =
        format(p, "read_%s(%zu, @)", n->type->is_bool ? "uchar" : type_name(n->type), index_of(s, where->origin));
    return named_term(s, n->kind == N_MEMBER ? n->name : where->origin->name,
                      combine_terms(s, pattern, where, NULL, NULL));
}

/* Of a value that is no number. */
static const term *origin_of(state *s, node *n) {
    bool keeps_place = n->kind == N_PAREN || n->kind == N_IMPLICIT || n->kind == N_CAST;
    const type *from = keeps_place ? n->operand->type : NULL;
    if (from && (from->kind == n->type->kind || from->kind == T_ARRAY) &&
        (is_pointer(n->type) || from->size == n->type->size))
        return term_of(s, n->operand);
    if (is_lvalue(n)) return read_lvalue(s, n);
    if (n->op == OP_ADDRESS && n->type->element->space == __CK_CONSTANT) return locate(s, n->operand);
    if (n->kind == N_BINARY && is_pointer(n->left->type) && (n->op == OP_ADD || n->op == OP_SUBTRACT))
        return indexed(s, term_of(s, n->left), n->right, (n->op == OP_ADD ? 1 : -1) * (int64_t)n->type->element->size);
    return unknown_term(s, format(s->a->l->p, "'%s', which the host cannot work out", text_of(s->a->l->p, n)));
}

const term *length_term(state *s, const shape *level) {
    const dimension *d = level->dimension;
    if (!d) return keep_term(s, (term){.text = format(s->a->l->p, "%" PRIu64, level->type->count)});
    if (!d->name) return term_of(s, d->size);
    const term *length = map_get(&s->a->defined, &d, sizeof d);
    return length ? length : unknown_term(s, "the size of a parameter");
}

static const term *measure(state *s, const shape *level) {
    const term *bytes = keep_term(s, (term){.text = format(s->a->l->p, "(ulong)%" PRIu64, flat_element(level)->size)});
    for (; is_flat(level); level = level->inner)
        bytes = combine_terms(s, "(@ * @)", bytes, length_term(s, level), NULL);
    return bytes;
}

state state_within(state *s, const node *call) {
    state inner = {s->a, NULL};
    for (size_t i = 0; i < call->children.count && i < call->callee->parameters.count; i++)
        bind_term(&inner, call->callee->parameters.at[i], term_of(s, call->children.at[i]));
    return inner;
}

static const term *call_function(state *s, node *n) {
    program *p = s->a->l->p;
    if (++s->a->calls > MOST_CALLS) return unknown_term(s, "too many calls");
    state inner = state_within(s, n);
    const term *result = s->a->result_of(&inner, &n->callee->body, 1, n->name);
    return named_term(s, n->name, result ? result : unknown_term(s, format(p, "'%s', which may not return", n->name)));
}

/* Builtins that formulas spell in another way for floating point. */
static const char *const real_forms[][2] = {{"min", "fmin(@, @)"},
                                            {"max", "fmax(@, @)"},
                                            {"clamp", "fmin(fmax(@, @), @)"},
                                            {"@(mad|fma)", "(@ * @ + @)"},
                                            {"convert_!(float*|double*)_rte", "rint(@)"},
                                            {"convert_!(float*|double*)_rtp", "ceil(@)"},
                                            {"convert_!(float*|double*)_rtn", "floor(@)"}};

static const term *call_builtin(state *s, node *n) {
    program *p = s->a->l->p;
    const char *name = is(n->name, "get_enqueued_local_size") ? "get_local_size" : n->name;
    if (is(name, "get_group_id")) return unknown_term(s, "the work-group (get_group_id)");
    if (clpad_starts_with(name, "get_") && strstr(name, "_id"))
        return unknown_term(s, format(p, "the work-item (%s)", name));
    if (clpad_starts_with(name, "atom") || clpad_starts_with(name, "vload"))
        return unknown_term(s, format(p, "memory (%s)", name));
    if (clpad_starts_with(name, "get_image_") && clpad_formula_arity(name) == 1)
        return measure_image(s, name, n->children.at[0]);
    const term *arguments[3] = {0};
    for (size_t i = 0; i < n->children.count && i < 3; i++) arguments[i] = number_term_of(s, n->children.at[i]);
    bool has_real = n->children.count && n->children.at[0]->type->kind == T_FLOAT;
    for (size_t i = 0; has_real && i < CLPAD_COUNT_OF(real_forms); i++) {
        if (fnmatch(real_forms[i][0], name, FNM_EXTMATCH)) continue;
        arguments[0] = combine_terms(s, real_forms[i][1], arguments[0], arguments[1], arguments[2]);
        if (!clpad_starts_with(name, "convert_")) return arguments[0];
    }
    bool is_of_reals = clpad_interval_arity(name, strlen(name)) >= 0;
    if (!clpad_starts_with(name, "convert_") && is_of_reals != (has_real || n->type->kind == T_FLOAT))
        return unknown_term(s, format(p, "'%s', which the host cannot work out", n->name));
    if (clpad_starts_with(name, "convert_") && strstr(name, "_sat"))
        name = format(p, "convert_%s_sat", type_name(n->type));
    else if (clpad_starts_with(name, "convert_") || clpad_starts_with(name, "as_"))
        return cast_term(s, n->type, arguments[0]);
    if (clpad_formula_arity(name) != (int)n->children.count)
        return unknown_term(s, format(p, "'%s', which the host cannot work out", n->name));
    static const char *const lists[] = {"()", "(@)", "(@, @)", "(@, @, @)"};
    return combine_terms(s, format(p, "%s%s", name, lists[n->children.count]), arguments[0], arguments[1],
                         arguments[2]);
}

static const term *convert(state *s, node *n) {
    node *from = n->operand;
    int64_t constant;
    if (from->type->kind != T_INTEGER && constant_value(n, &constant)) return number(s, n->type, constant);
    const term *value = number_term_of(s, from);
    /* The evaluator converts the operands of operators and of NDRange queries by itself. */
    bool implied = n->kind == N_IMPLICIT && from->type->kind == T_INTEGER && n->type->kind == T_INTEGER &&
                   (n->parent->kind == N_BINARY || (n->parent->builtin && clpad_starts_with(n->parent->name, "get_")));
    return !value->text || implied || is(type_name(from->type), type_name(n->type)) ? value
                                                                                    : cast_term(s, n->type, value);
}

const term *term_of(state *s, node *n) {
    return n->type && !is_number(n->type) ? origin_of(s, n) : number_term_of(s, n);
}

const term *number_term_of(state *s, node *n) {
    lowering *l = s->a->l;
    int64_t constant;
    double real;
    if (!is_number(n->type))
        return unknown_term(s, format(l->p, "'%s', which is no int, float or double", text_of(l->p, n)));
    if ((n->kind == N_CONSTANT || n->kind == N_VARIABLE) && real_value(n, &real) &&
        !(n->variable && n->variable->owner))
        return real_number(s, n->type, real);
    switch (n->kind) {
    case N_CONSTANT:
        if (measured_shape(l, n) && token_is(l->u, token_from(l->u, n->begin), "sizeof"))
            return measure(s, measured_shape(l, n));
        if (constant_value(n, &constant)) return number(s, n->type, constant);
        break;
    case N_PAREN: return term_of(s, n->operand);
    case N_IMPLICIT:
    case N_CAST: return convert(s, n);
    case N_VARIABLE:
    case N_MEMBER:
    case N_LANES:
    case N_INDEX: return read_lvalue(s, n);
    case N_CALL: return n->callee ? call_function(s, n) : call_builtin(s, n);
    case N_PREFIX:
        if (n->op == OP_DEREFERENCE) return read_lvalue(s, n);
        if (is_step(n)) break;
        return combine_terms(s, format(l->p, "(%s@)", operator_text(n->op)), number_term_of(s, n->operand), NULL, NULL);
    case N_BINARY:
        if (n->op == OP_COMMA) break;
        return combine_terms(s, format(l->p, "(@ %s @)", operator_text(n->op)), number_term_of(s, n->left),
                             number_term_of(s, n->right), NULL);
    case N_CONDITIONAL:
        return combine_terms(s, "(@ ? @ : @)", number_term_of(s, n->condition),
                             number_term_of(s, n->otherwise ? n->then : n->left),
                             number_term_of(s, n->otherwise ? n->otherwise : n->right));
    default: break;
    }
    return unknown_term(s, format(l->p, "'%s', which the host cannot work out", text_of(l->p, n)));
}
