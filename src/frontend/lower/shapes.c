/* The types that C99 would give. Clang saw constants in place of the run-time lengths, so a shape is read from the
 * brackets of a declarator or a type name, and passed up through the operators that keep it. */
#include "frontend/lower/model.h"

bool has_run_time_length(const shape *s) { return s->is_array && (s->dimension || is_flat(s->inner)); }

const type *flat_element(const shape *s) { return is_flat(s->inner) ? flat_element(s->inner) : s->type->element; }

node *declaration_of(const variable *v) {
    for (size_t i = 0; v->owner && !v->is_parameter && i < v->owner->nodes.count; i++)
        if (v->owner->nodes.at[i]->kind == N_DECLARE && v->owner->nodes.at[i]->variable == v)
            return v->owner->nodes.at[i];
    return NULL;
}

size_t declarator_end(const unit *u, size_t name) {
    size_t at = name + 1;
    while (token_is(u, at, "[") || token_is(u, at, ")")) at = closing_token(u, at) + 1;
    return at;
}

static bool measures_run_time_size(lowering *l, const node *n) {
    if (n->kind == N_CONSTANT) return token_is(l->u, token_from(l->u, n->begin), "sizeof") && measured_shape(l, n);
    node *initializer = n->kind == N_VARIABLE && n->foldable ? n->variable->initializer : NULL;
    bool found = initializer && measures_run_time_size(l, initializer);
    for (size_t i = 0; i < n->children.count && !found; i++) found = measures_run_time_size(l, n->children.at[i]);
    return found;
}

/* `holder` has the bracket's expression among its children, unless it is NULL. */
static const dimension *read_dimension(lowering *l, const node *holder, size_t open, const char *name) {
    const token *tokens = l->u->tokens.at;
    token within = {tokens[open].end, tokens[closing_token(l->u, open)].begin};
    node *size = NULL;
    for (size_t i = 0; holder && i < holder->children.count; i++)
        if (holder->children.at[i]->begin >= within.begin && holder->children.at[i]->end <= within.end)
            size = holder->children.at[i];
    if (has_bracket(l, tokens[open].begin, tokens[open].end)) {
        within = hidden_size(l, open);
        if (size) size = strip(size)->children.at[0]->children.at[0];
    } else if (!size || !measures_run_time_size(l, size)) {
        return NULL;
    }
    dimension *d = NEW(l->p, dimension);
    *d = (dimension){within, size, name};
    return d;
}

typedef struct {
    const node *holder;
    size_t at, end; /* tokens */
    const char *name;
    unsigned arrays;
} declarator;

static const shape *make_shape(lowering *l, shape s) {
    if (!s.dimension && !s.inner) return NULL;
    shape *made = NEW(l->p, shape);
    *made = s;
    return made;
}

static size_t take_bracket(const unit *u, declarator *d) {
    while (d->at < d->end && !token_is(u, d->at, "[")) d->at++;
    size_t open = d->at;
    if (open >= d->end) return 0;
    d->at = closing_token(u, open) + 1;
    d->arrays++;
    return open;
}

static const shape *read_shape(lowering *l, const type *t, declarator *d) {
    if (t->kind != T_POINTER && t->kind != T_ARRAY) return NULL;
    shape s = {.type = t, .is_array = t->kind == T_ARRAY};
    size_t open = s.is_array ? take_bracket(l->u, d) : 0;
    if (open)
        s.dimension =
            read_dimension(l, d->holder, open, d->name ? format(l->p, "clpad_dim%u_%s", d->arrays, d->name) : NULL);
    s.inner = read_shape(l, t->element, d);
    return make_shape(l, s);
}

/* Shapes are kept one level down, so that NULL can be remembered too. */
static bool recall(const lowering *l, const void *key, const shape **s) {
    const shape *kept = map_get(&l->shapes, &key, sizeof key);
    if (kept) *s = kept->inner;
    return kept;
}

static const shape *remember(lowering *l, const void *key, const shape *s) {
    shape *kept = NEW(l->p, shape);
    kept->inner = s;
    *map_slot(l->p, &l->shapes, &key, sizeof key) = kept;
    return s;
}

const shape *variable_shape(lowering *l, variable *v) {
    const shape *s = NULL;
    if (!v->owner || (v->type->kind != T_ARRAY && v->type->kind != T_POINTER) || recall(l, v, &s)) return s;
    size_t name = token_from(l->u, v->name_at);
    declarator d = {declaration_of(v), name, declarator_end(l->u, name), v->name, 0};
    if (v->is_parameter && token_is(l->u, name + 1, "[")) take_bracket(l->u, &d);
    return remember(l, v, read_shape(l, v->type, &d));
}

const shape *pointee_shape(lowering *l, const node *n) {
    const shape *s = shape_of(l, n);
    return s ? s->inner : NULL;
}

static const shape *pointer_to(lowering *l, const node *n, const shape *target) {
    return make_shape(l, (shape){.type = n->type, .inner = target});
}

static const shape *derive_shape(lowering *l, const node *n) {
    node *first = n->left, *second = n->right;
    switch (n->kind) {
    case N_VARIABLE: return variable_shape(l, n->variable);
    case N_PAREN:
    case N_POSTFIX:
    case N_ASSIGN: return shape_of(l, first);
    case N_IMPLICIT: return pointer_to(l, n, pointee_shape(l, first));
    case N_INDEX: return pointee_shape(l, first);
    case N_PREFIX:
        if (n->op == OP_ADDRESS) return pointer_to(l, n, shape_of(l, first));
        return n->op == OP_DEREFERENCE ? pointee_shape(l, first) : shape_of(l, first);
    case N_BINARY: return shape_of(l, n->op == OP_COMMA || !is_pointer(first->type) ? second : first);
    case N_CONDITIONAL: return shape_of(l, second) ? shape_of(l, second) : shape_of(l, n->otherwise);
    case N_CAST: {
        size_t open = token_from(l->u, n->begin);
        return read_shape(l, n->type, &(declarator){n, open, closing_token(l->u, open), NULL, 0});
    }
    default: return NULL;
    }
}

const shape *shape_of(lowering *l, const node *n) {
    const shape *s = NULL;
    if (!n || !n->type || (n->type->kind != T_ARRAY && n->type->kind != T_POINTER) || recall(l, n, &s)) return s;
    return remember(l, n, derive_shape(l, n));
}

/* Libclang does not give the type in `sizeof(int[n])`, but its size and those of its brackets tell the element's. */
static const shape *measured_type_name(lowering *l, const node *n, declarator *d, uint64_t bytes) {
    size_t open = take_bracket(l->u, d);
    if (!open || token_is(l->u, open - 1, ")")) return NULL;
    int64_t count = 0;
    for (size_t i = 0; i < n->children.count; i++)
        if (n->children.at[i]->begin == l->u->tokens.at[open + 1].begin) constant_value(n->children.at[i], &count);
    if (count <= 0) return NULL;
    type *levels = allocate(l->p, 2, sizeof *levels);
    levels[0] = (type){.kind = T_ARRAY, .count = (uint64_t)count, .element = &levels[1]};
    levels[1] = (type){.size = bytes / (uint64_t)count};
    const dimension *length = read_dimension(l, n, open, NULL);
    return make_shape(l, (shape){levels, true, length, measured_type_name(l, n, d, levels[1].size)});
}

const shape *measured_shape(lowering *l, const node *n) {
    if (!n->measures || !n->children.count) return NULL;
    size_t operand = token_from(l->u, n->begin) + 1;
    const shape *s = NULL;
    int64_t bytes;
    if (n->children.at[0]->begin == l->u->tokens.at[operand].begin)
        s = shape_of(l, n->children.at[0]);
    else if (token_is(l->u, operand - 1, "sizeof") && constant_value(n, &bytes))
        s = measured_type_name(l, n, &(declarator){n, operand, closing_token(l->u, operand), NULL, 0}, (uint64_t)bytes);
    return is_flat(s) ? s : NULL;
}
