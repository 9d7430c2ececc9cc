/* Finds the pointers whose address space must follow an array's. Memory that one pointer may reach is unified into one
 * cell, as in Steensgaard's analysis. A function that is given such a pointer is analysed afresh for that call, so that
 * it does not tie its callers' arrays together. A struct's member has one cell for all structs of that type. */
#include "frontend/lower/model.h"

#include "frontend/ir/builtins.h"

#include <string.h>

enum { MOST_INSTANCES = 20000, DEEPEST_POINTER = 16 };

cell *root_of(cell *c) {
    while (c->parent) c = c->parent->parent ? c->parent = c->parent->parent : c->parent;
    return c;
}

const array *governor(cell *c) { return c && !root_of(c)->loose ? root_of(c)->leader : NULL; }

bool leads_to_array(cell *c) {
    for (int depth = 0; c && depth < DEEPEST_POINTER; c = root_of(c)->pointee, depth++)
        if (governor(c)) return true;
    return false;
}

static cell *unite(cell *a, cell *b) {
    if (!a || !b) return a ? a : b;
    if ((a = root_of(a)) == (b = root_of(b))) return a;
    b->parent = a;
    a->foreign |= b->foreign;
    if (!a->leader) a->leader = b->leader;
    cell *pointee = a->pointee;
    if (!pointee) a->pointee = b->pointee;
    unite(pointee, b->pointee);
    return a;
}

static cell *pointee_of(lowering *l, cell *c) {
    c = root_of(c);
    return c->pointee ? c->pointee : (c->pointee = NEW(l->p, cell));
}

cell *variable_cell(lowering *l, instance *in, const variable *v) {
    cell **slot = (cell **)map_slot(l->p, &in->cells, &v, sizeof v);
    return *slot ? *slot : (*slot = NEW(l->p, cell));
}

cell *value_cell(const instance *in, const node *n) { return map_get(&in->cells, &n, sizeof n); }

instance *callee_of(const instance *in, const node *call) { return map_get(&in->callees, &call, sizeof call); }

static cell *field_cell(lowering *l, member m) {
    field **slot = (field **)map_slot(l->p, &l->v->field_index, &m.name_at, sizeof m.name_at);
    if (!*slot) {
        *slot = NEW(l->p, field);
        **slot = (field){m, NEW(l->p, cell)};
        PUSH(l->p, l->v->fields, *slot);
    }
    return (*slot)->cell;
}

static cell *location_of(lowering *l, instance *in, node *n) {
    n = strip_parens(n);
    if (n->kind == N_VARIABLE) return variable_cell(l, in, n->variable);
    node *base = n->base;
    bool is_part = n->kind == N_INDEX || n->kind == N_MEMBER || n->kind == N_LANES || n->op == OP_DEREFERENCE;
    cell *c = !is_part ? NULL : is_pointer(base->type) ? value_cell(in, base) : location_of(l, in, base);
    if (!c) (c = NEW(l->p, cell))->foreign = true;
    return c;
}

/* The cell whose pointee is what the pointer in this lvalue points into. */
static cell *holder_of(lowering *l, instance *in, node *n) {
    for (node *at = strip_parens(n); at; at = enclosing_lvalue(at))
        if (at->kind == N_MEMBER) return field_cell(l, member_named_by(l->p, at));
    return location_of(l, in, n);
}

/* An integer variable carries an address only once it has been given one. */
static cell *load(lowering *l, instance *in, node *n) {
    if (n->type->kind == T_ARRAY) return location_of(l, in, n);
    if (is_pointer(n->type)) return pointee_of(l, holder_of(l, in, n));
    bool is_integer = n->kind == N_VARIABLE && n->type->kind == T_INTEGER;
    return is_integer ? root_of(variable_cell(l, in, n->variable))->pointee : NULL;
}

static bool holds_pointers(const type *t) { return t->kind == T_ARRAY ? holds_pointers(t->element) : is_pointer(t); }

static bool is_designated(const lowering *l, const node *n) {
    size_t first = token_from(l->u, n->begin);
    return n->kind == N_DESIGNATED && (token_is(l->u, first, ".") || token_is(l->u, first, "["));
}

static cell *initialize_list(lowering *l, instance *in, const node *list) {
    member_list fields = members_of(l->p, list->type);
    cell *elements = NULL;
    for (size_t i = 0, next = 0; i < list->children.count; i++, next++) {
        const node *part = list->children.at[i];
        if (is_designated(l, part)) {
            const char *name = token_text(l->p, l->u, token_from(l->u, part->begin) + 1);
            for (next = 0; next < fields.count; next++)
                if (is(name, fields.at[next].name)) break;
            part = part->children.at[part->children.count - 1];
        }
        cell *value = value_cell(in, part);
        if (list->type->kind != T_RECORD)
            elements = unite(elements, value);
        else if (value && next < fields.count && holds_pointers(fields.at[next].type))
            unite(pointee_of(l, field_cell(l, fields.at[next])), value);
    }
    return elements;
}

static cell *evaluate_binary(const instance *in, const node *n) {
    cell *left = value_cell(in, n->left), *right = value_cell(in, n->right);
    bool left_points = is_pointer(n->left->type), right_points = is_pointer(n->right->type);
    if (n->op == OP_COMMA) return right;
    if (n->op == OP_LOGICAL_AND || n->op == OP_LOGICAL_OR) return NULL;
    if (left_points && right_points) return unite(left, right), NULL;
    return left_points || (left && !right_points) ? left : right;
}

/* The cell that a node's value points into, given those of its children. */
static cell *evaluate(lowering *l, instance *in, node *n) {
    cell *first = value_cell(in, n->left);
    cell *second = value_cell(in, n->right);
    switch (n->kind) {
    case N_VARIABLE:
    case N_INDEX:
    case N_MEMBER: return load(l, in, n);
    case N_PREFIX:
        return n->op == OP_ADDRESS ? location_of(l, in, n->operand) : n->op == OP_DEREFERENCE ? load(l, in, n) : first;
    case N_PAREN:
    case N_POSTFIX:
    case N_IMPLICIT:
    case N_CAST:
    case N_COMPOUND_LITERAL: return first;
    case N_BINARY: return evaluate_binary(in, n);
    case N_CONDITIONAL: return unite(second, n->otherwise ? value_cell(in, n->otherwise) : first);
    case N_INITIALIZERS: return initialize_list(l, in, n);
    case N_ASSIGN:
        if (n->op != OP_ASSIGN || !second) return first;
        if (!is_pointer(n->type) && strip_parens(n->left)->kind != N_VARIABLE) return second;
        return unite(pointee_of(l, holder_of(l, in, n->left)), second);
    case N_DECLARE:
        if (first) unite(pointee_of(l, variable_cell(l, in, n->variable)), first);
        return NULL;
    case N_RETURN:
        if (first && is_pointer(in->function->result)) unite(in->result, first);
        return NULL;
    case N_CALL:
        if (n->callee) PUSH(l->p, in->calls, n);
        return builtin_is(n, B_CONVERT) ? first : NULL;
    default: return NULL;
    }
}

static void visit(lowering *l, instance *in, node *n) {
    for (size_t i = 0; i < n->children.count; i++) visit(l, in, n->children.at[i]);
    cell *value = evaluate(l, in, n);
    if (is_pointer(n->type)) {
        if (!value) value = NEW(l->p, cell);
        unsigned space = n->type->element->space;
        if ((space == __CK_GLOBAL || space == __CK_CONSTANT) && !is_null_pointer(n)) root_of(value)->foreign = true;
    } else if (n->type && n->type->kind != T_ARRAY &&
               (n->type->kind != T_INTEGER || n->type->size * 8 < l->p->address_bits)) {
        value = NULL;
    }
    if (value) *map_slot(l->p, &in->cells, &n, sizeof n) = value;
}

static instance *instantiate(lowering *l, function *f) {
    instance *in = NEW(l->p, instance);
    *in = (instance){.function = f, .result = NEW(l->p, cell)};
    PUSH(l->p, l->v->instances, in);
    for (size_t i = 0; i < l->v->arrays.count; i++)
        if (l->v->arrays.at[i]->variable->owner == f)
            unite(l->v->arrays.at[i]->cell, variable_cell(l, in, l->v->arrays.at[i]->variable));
    visit(l, in, f->body);
    return in;
}

static bool needs_instance(const lowering *l, const instance *in, const node *call) {
    bool needed = has_name(&l->affected, call->name) || leads_to_array(value_cell(in, call));
    for (size_t i = 0; i < call->children.count; i++) needed |= leads_to_array(value_cell(in, call->children.at[i]));
    for (size_t i = 0; i < l->v->fields.count; i++) needed |= leads_to_array(l->v->fields.at[i]->cell);
    return needed;
}

static void enter_call(lowering *l, instance *in, const node *call) {
    if (l->v->instances.count > MOST_INSTANCES)
        reject(l, call->begin, "run-time-sized arrays pass through more than %d calls", MOST_INSTANCES);
    instance *callee = instantiate(l, call->callee);
    *map_slot(l->p, &in->callees, &call, sizeof call) = callee;
    for (size_t i = 0; i < call->children.count && i < call->callee->parameters.count; i++) {
        const variable *v = call->callee->parameters.at[i];
        if (is_pointer(v->type))
            unite(pointee_of(l, variable_cell(l, callee, v)), value_cell(in, call->children.at[i]));
    }
    unite(callee->result, value_cell(in, call));
}

void follow_pointers(lowering *l) {
    version *v = l->v;
    for (size_t i = 0; i < v->arrays.count; i++) (v->arrays.at[i]->cell = NEW(l->p, cell))->leader = v->arrays.at[i];
    instantiate(l, v->kernel);
    for (size_t known = 0; known < v->instances.count;) {
        known = v->instances.count;
        for (size_t i = 0; i < v->instances.count; i++) {
            instance *in = v->instances.at[i];
            for (size_t k = 0; k < in->calls.count; k++)
                if (!callee_of(in, in->calls.at[k]) && needs_instance(l, in, in->calls.at[k]))
                    enter_call(l, in, in->calls.at[k]);
        }
    }
}
