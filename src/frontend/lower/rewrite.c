/* Rewrites expressions and statements. An array of run-time size becomes a pointer to its first element, and so does a
 * pointer to such an array: indexing, arithmetic and sizeof then spell out the strides that the type had. */
#include "frontend/lower/model.h"

#include "frontend/ir/builtins.h"

#include <inttypes.h>
#include <string.h>

const char *rewritten_range(lowering *l, instance *in, const node *n, unsigned begin, unsigned end) {
    string_list parts = {0};
    for (size_t i = 0; i < n->children.count; i++) {
        node *child = n->children.at[i];
        if (child->begin < begin || child->end > end) continue;
        PUSH(l->p, parts, excerpt(l, begin, child->begin));
        const char *text = rewritten(l, in, child);
        PUSH(l->p, parts, text);
        begin = child->end;
    }
    PUSH(l->p, parts, excerpt(l, begin, end));
    clpad_text text = {0};
    for (size_t i = 0; i < parts.count; i++) clpad_text_puts(&text, parts.at[i]);
    return keep_text(l->p, &text);
}

static const char *length_of(lowering *l, instance *in, const shape *s) {
    if (!s->dimension) return format(l->p, "%" PRIu64, s->type->count);
    return s->dimension->name ? s->dimension->name : format(l->p, "(int)(%s)", rewritten(l, in, s->dimension->size));
}

const char *count_of_shape(lowering *l, instance *in, const shape *s) {
    const char *length = length_of(l, in, s);
    return is_flat(s->inner) ? format(l->p, "%s * %s", length, count_of_shape(l, in, s->inner)) : length;
}

/* In elements. Only a buffer can have more of them than an int counts. */
static const char *stride_of(lowering *l, instance *in, const shape *s) {
    bool is_small = s->type->space == __CK_LOCAL || s->type->space == __CK_PRIVATE;
    return format(l->p, "%s%s", is_small ? "" : "(long)", count_of_shape(l, in, s));
}

const char *size_of_shape(lowering *l, instance *in, const shape *s) {
    const type *element = flat_element(s);
    if (!element->parsed) return format(l->p, "((size_t)%" PRIu64 " * %s)", element->size, count_of_shape(l, in, s));
    return format(l->p, "(sizeof(%s) * %s)", spell(l, element, NULL, NULL, ""), count_of_shape(l, in, s));
}

const char *converted(lowering *l, instance *in, node *value, const type *to, const shape *to_shape) {
    const char *text = rewritten(l, in, value);
    if (!is_pointer(to) || !to_shape == !pointee_shape(l, value) || value->kind == N_INITIALIZERS) return text;
    const shape *target = to_shape ? to_shape->inner : NULL;
    return format(l->p, "(%s)(%s)", spell_pointer(l, to->element, target, value_cell(in, value), ""), text);
}

static const array *interleaved_root(lowering *l, node *n) {
    while (n->kind == N_INDEX && is_flat(shape_of(l, strip(n->base)))) n = strip(n->base);
    const array *a = n->kind == N_VARIABLE ? array_of(l, n->variable) : NULL;
    return a && a->storage == CLPAD_STORAGE_INTERLEAVED ? a : NULL;
}

static const char *scaled(lowering *l, instance *in, node *count, const shape *unit_shape) {
    const char *text = rewritten(l, in, count);
    return is_flat(unit_shape) ? format(l->p, "(%s) * %s", text, stride_of(l, in, unit_shape))
                               : format(l->p, "(%s)", text);
}

static const char *flat_index(lowering *l, instance *in, node *n) {
    node *base = strip(n->base);
    const char *own = scaled(l, in, n->index, shape_of(l, n));
    return base->kind == N_INDEX ? format(l->p, "%s + %s", flat_index(l, in, base), own) : own;
}

static const char *rewrite_index(lowering *l, instance *in, node *n) {
    const array *a = is_flat(shape_of(l, strip(n->base))) ? interleaved_root(l, n) : NULL;
    if (a) return format(l->p, "CLPAD_AT(%s, %s)", a->name, flat_index(l, in, n));
    if (!is_flat(shape_of(l, n))) return NULL;
    return format(l->p, "(%s + %s)", rewritten(l, in, n->base), scaled(l, in, n->index, shape_of(l, n)));
}

static const char *rewrite_arithmetic(lowering *l, instance *in, node *n) {
    operator_kind op = arithmetic_of(n->op);
    if (op != OP_ADD && op != OP_SUBTRACT) return NULL;
    const char *sign = operator_text(op);
    node *left = n->left, *right = n->right;
    const shape *row = pointee_shape(l, is_pointer(left->type) ? left : right);
    if (!is_flat(row)) return NULL;
    const char *stride = stride_of(l, in, row);
    if (!is_pointer(left->type)) return format(l->p, "%s + %s", scaled(l, in, left, row), rewritten(l, in, right));
    const char *pointer = rewritten(l, in, left);
    if (n->kind == N_PREFIX) return format(l->p, "(%s %s= %s)", pointer, sign, stride);
    if (n->kind == N_POSTFIX)
        return format(l->p, "((%s %s= %s) %c %s)", pointer, sign, stride, op == OP_ADD ? '-' : '+', stride);
    if (is_pointer(right->type)) return format(l->p, "((%s - %s) / (%s))", pointer, rewritten(l, in, right), stride);
    return format(l->p, "%s %s%s %s", pointer, sign, n->kind == N_ASSIGN ? "=" : "", scaled(l, in, right, row));
}

/* A copy between the pool and a buffer has no builtin. All work-items make the call, so it can end in a barrier. */
static const char *rewrite_copy(lowering *l, instance *in, node *n) {
    node **arguments = n->children.at;
    bool gathers = arguments[0]->type->element->space == __CK_LOCAL, is_strided = n->children.count == 5;
    if (!governor(value_cell(in, arguments[!gathers]))) return NULL;
    const char *name = format(l->p, "clpad_copy%u_%zu", l->v->number, l->v->copiers.count + 1), *ends[2];
    for (size_t i = 0; i < 2; i++)
        ends[i] = spell_pointer(l, arguments[i]->type->element, NULL, value_cell(in, arguments[i]), i ? "from" : "to");
    const char *step = is_strided ? " * stride" : "";
    PUSH(l->p, l->v->copiers,
         format(l->p,
                "%sstatic event_t %s(%s, %s, size_t count, %sevent_t event) { CLPAD_FOR_GROUP(i, count) to[i%s] = "
                "from[i%s]; barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); return event; }",
                line_mark(l, n->begin), name, ends[0], ends[1], is_strided ? "size_t stride, " : "",
                gathers ? "" : step, gathers ? step : ""));
    return format(l->p, "%s(%s", name, rewritten_range(l, in, n, arguments[0]->begin, n->end));
}

static const char *rewrite_call(lowering *l, instance *in, node *n) {
    if (builtin_is(n, B_COPY)) return rewrite_copy(l, in, n);
    instance *callee = callee_of(in, n);
    if (!callee) return NULL;
    const char *text = format(l->p, "%s(", name_of_instance(l, callee));
    for (size_t i = 0; i < n->children.count && i < n->callee->parameters.count; i++) {
        variable *v = n->callee->parameters.at[i];
        text = format(l->p, "%s%s%s", text, i ? excerpt(l, n->children.at[i - 1]->end, n->children.at[i]->begin) : "",
                      converted(l, in, n->children.at[i], v->type, variable_shape(l, v)));
    }
    const char *starts = list_starts(l, n->callee, false);
    return format(l->p, "%s%s)", text, starts + (*starts && !n->children.count ? strlen(", ") : 0));
}

static const char *rewrite_cast(lowering *l, instance *in, node *n) {
    cell *target = value_cell(in, n);
    if (!is_pointer(n->type) || (!shape_of(l, n) && !leads_to_array(target))) return NULL;
    return format(l->p, "(%s)%s", spell_pointer(l, n->type->element, pointee_shape(l, n), target, ""),
                  rewritten(l, in, n->operand));
}

static const char *rewrite_measure(lowering *l, instance *in, node *n) {
    const shape *s = measured_shape(l, n);
    if (!s) return NULL;
    if (token_is(l->u, token_from(l->u, n->begin), "sizeof")) return size_of_shape(l, in, s);
    return format(l->p, "__alignof__(%s)", spell(l, flat_element(s), NULL, NULL, ""));
}

/* The start of a `for` has room for one declaration only, so several move into a block around the loop. */
static const char *rewrite_loop(lowering *l, instance *in, node *n) {
    node *loop = n->kind == N_FOR ? n : n->statement, *start = loop && loop->kind == N_FOR ? loop->start : NULL;
    if (!start || start->kind != N_DECLARATIONS || !needs_splitting(l, in, start)) return NULL;
    const char *declarations = split_declarations(l, in, start);
    return format(l->p, "{ %s%s%s;%s }", declarations, n == loop ? " " : line_mark(l, n->begin),
                  excerpt(l, n->begin, start->begin), rewritten_range(l, in, loop, start->end, loop->end));
}

/* NULL if only the node's children can change. */
static const char *rewrite_node(lowering *l, instance *in, node *n) {
    node *first = n->operand;
    switch (n->kind) {
    case N_VARIABLE: {
        const array *a = array_of(l, n->variable);
        return a && a->moved && !n->variable->is_parameter ? format(l->p, "(*%s)", n->name) : NULL;
    }
    case N_CONSTANT: return rewrite_measure(l, in, n);
    case N_INDEX: return rewrite_index(l, in, n);
    case N_CAST: return rewrite_cast(l, in, n);
    case N_CALL: return rewrite_call(l, in, n);
    case N_PREFIX:
        if (n->op == OP_DEREFERENCE ? is_flat(shape_of(l, n)) : n->op == OP_ADDRESS && is_flat(shape_of(l, first)))
            return format(l->p, "(%s)", rewritten(l, in, first));
        return rewrite_arithmetic(l, in, n);
    case N_ASSIGN:
        if (n->op != OP_ASSIGN || !is_pointer(n->type)) return rewrite_arithmetic(l, in, n);
        return format(l->p, "%s%s", rewritten_range(l, in, n, n->begin, n->right->begin),
                      converted(l, in, n->right, n->type, shape_of(l, n)));
    case N_POSTFIX:
    case N_BINARY: return rewrite_arithmetic(l, in, n);
    case N_FOR:
    case N_ATTRIBUTED: return rewrite_loop(l, in, n);
    case N_DECLARATIONS: return needs_splitting(l, in, n) ? split_declarations(l, in, n) : NULL;
    case N_DEFINE:
        if (has_bracket(l, n->begin, n->end))
            reject(l, n->begin, "a typedef or a member cannot have a run-time size; put it on the variable");
        return excerpt(l, n->begin, n->end);
    default: return NULL;
    }
}

/* The extent of a statement stops short of its semicolon, which a block around a loop must take in. */
static void take_semicolon(const lowering *l, node *n) {
    size_t next = token_from(l->u, n->end);
    if (!token_is(l->u, next, ";") || token_is(l->u, next - 1, ";") || token_is(l->u, next - 1, "}")) return;
    for (unsigned end = n->end; n && n->end == end; n = n->parent) n->end = l->u->tokens.at[next].end;
}

static void complete_loops(const lowering *l, node *n) {
    for (size_t i = 0; i < n->children.count; i++) complete_loops(l, n->children.at[i]);
    if (n->kind == N_FOR) take_semicolon(l, n);
}

const char *rewritten(lowering *l, instance *in, node *n) {
    if (!n->parent) complete_loops(l, n);
    const char *text = rewrite_node(l, in, n);
    return text ? text : rewritten_range(l, in, n, n->begin, n->end);
}
