/* Settles how each array is stored. A private array is interleaved with those of the other work-items unless a pointer
 * into it is made. A fixed variable or local argument that shares a pointer with a run-time-sized array must lie in the
 * same memory, so the library is given it to place too. */
#include "frontend/lower/model.h"

#include "library/plan/layout.h"

#include <string.h>

array *array_of(const lowering *l, const variable *v) {
    for (size_t i = 0; i < l->v->arrays.count; i++)
        if (l->v->arrays.at[i]->variable == v) return l->v->arrays.at[i];
    return NULL;
}

static bool reaches(program *p, const function *f, bool (*matches)(const function *, const void *), const void *wanted,
                    set *seen) {
    if (!set_add(p, seen, f->id)) return false;
    bool found = matches(f, wanted);
    for (size_t i = 0; !found && i < f->nodes.count; i++)
        found = f->nodes.at[i]->callee && reaches(p, f->nodes.at[i]->callee, matches, wanted, seen);
    return found;
}

static bool is_function(const function *f, const void *wanted) { return f == wanted; }

bool comes_to(lowering *l, const function *f, const array *a) {
    return reaches(l->p, f, is_function, a->variable->owner, &(set){0});
}

static bool has_array(const function *f, const void *l) {
    bool found = false;
    for (size_t i = 0; !found && i < f->variables.count; i++)
        found = is_flat(variable_shape((lowering *)l, f->variables.at[i]));
    return found;
}

bool declares_arrays(lowering *l, const function *f) {
    return has_name(&l->affected, f->name) && reaches(l->p, f, has_array, l, &(set){0});
}

static const char *unique_name(lowering *l, const char *wanted) {
    if (!clpad_is_name(wanted)) wanted = "array";
    const char *name = wanted;
    for (size_t i = 0, n = 2; i < l->v->arrays.count; i++)
        if (is(name, l->v->arrays.at[i]->name)) name = format(l->p, "%s_%zu", wanted, n++), i = (size_t)-1;
    return name;
}

/* Libclang has no query for a variable's alignment. An attribute that is no plain number gets the most of any type. */
static unsigned declared_alignment(lowering *l, const variable *v) {
    token_list parts = alignment_attributes_of(l->p, v);
    unsigned align = 1;
    for (size_t i = 0; i < parts.count; i++) {

        size_t name = token_from(l->u, parts.at[i].begin);
        unsigned asked = CLPAD_TYPE_ALIGNMENT;
        for (unsigned power = 1; power && token_is(l->u, name + 3, ")"); power *= 2)
            if (token_is(l->u, name + 2, format(l->p, "%u", power))) asked = power;
        if (asked > align) align = asked;
    }
    return align;
}

array *add_array(lowering *l, variable *v, const type *element, const char *lengths) {
    if (l->v->arrays.count == CLPAD_MOST_ARRAYS)
        reject(l, v->name_at, "a kernel can have at most %d run-time-sized arrays", CLPAD_MOST_ARRAYS);
    if (!element->size || (element->kind == T_OPAQUE && !element->is_atomic))
        reject(l, v->name_at, "'%s' cannot have a run-time size, as a '%s' cannot be kept in a buffer", v->name,
               plain_spelling_of(l->p, element));
    array *a = NEW(l->p, array);
    unsigned align = declared_alignment(l, v);
    *a = (array){.variable = v,
                 .name = unique_name(l, v->name),
                 .storage =
                     v->type->space == __CK_LOCAL || v->is_parameter ? CLPAD_STORAGE_SHARED : CLPAD_STORAGE_CONTIGUOUS,
                 .element = element,
                 .align = align > element->align ? align : element->align,
                 .lengths = lengths};
    PUSH(l->p, l->v->arrays, a);
    return a;
}

static bool makes_pointer(lowering *l, const node *use) {
    for (node *user = user_of(use);; use = user, user = user_of(use)) {
        if (user->kind == N_CONSTANT) return false;
        bool is_part = user->kind == N_INDEX || user->kind == N_MEMBER || user->kind == N_LANES;
        if (!is_part || strip(user->base) != use) return use->type->kind == T_ARRAY || user->op == OP_ADDRESS;
        if (user->kind != N_INDEX && is_flat(shape_of(l, use))) return true;
    }
}

typedef struct {
    lowering *l;
    const variable *array;
} search;

static bool points_into(const node *n, const void *wanted) {
    const search *s = wanted;
    return n->kind == N_VARIABLE && n->variable == s->array && makes_pointer(s->l, n);
}

static bool is_local_argument(const variable *v) {
    return v->is_parameter && is_pointer(v->type) && v->type->element->space == __CK_LOCAL;
}

static bool can_move(const lowering *l, const variable *v) {
    return v->owner == l->v->kernel && !v->is_parameter && !v->is_static &&
           !(v->type->kind == T_ARRAY && v->initializer);
}

/* Where pointers are generic they need no help, as long as local memory stays local. */
static void give_up_on(lowering *l, cell *c, const char *what) {
    const variable *v = root_of(c)->leader->variable;
    if (!l->u->generic)
        reject(l, v->name_at,
               "one pointer leads both into '%s', which has a run-time size, and into %s; use a pointer for each",
               v->name, what);
    root_of(c)->loose = true;
}

static void find_conflicts(lowering *l, instance *in) {
    for (size_t i = 0; i < in->function->variables.count; i++) {
        variable *v = in->function->variables.at[i];
        if (is_flat(variable_shape(l, v)) && !array_of(l, v))
            reject(l, v->name_at,
                   "'%s' has a run-time size, so it must be declared by a statement that is in no expression", v->name);
        cell *c = variable_cell(l, in, v);
        if (governor(c) && !array_of(l, v) && !can_move(l, v))
            give_up_on(l, c, format(l->p, "'%s' of '%s'", v->name, in->function->name));
    }
}

static void move_companion(lowering *l, variable *v) {
    cell *c = variable_cell(l, l->v->instances.at[0], v);
    if (is_local_argument(v)) c = root_of(c)->pointee;
    if (!governor(c) || array_of(l, v)) return;
    array *a;
    if (v->is_parameter) {
        static const type byte = {.kind = T_INTEGER, .size = 1, .align = 1};
        size_t index = 0;
        while (l->v->kernel->parameters.at[index] != v) index++;
        PUSH(l->p, l->v->definitions, format(l->p, "input clpad_bytes%zu ulong %zu 0", index, index));
        a = add_array(l, v, &byte, format(l->p, "[clpad_bytes%zu]", index));
        a->align = v->type->element->align;
    } else {
        a = add_array(l, v, v->type, "[1]");
    }
    a->moved = true;
    a->cell = c;
}

void settle_arrays(lowering *l) {
    version *v = l->v;
    for (size_t i = 0; i < v->instances.count; i++) find_conflicts(l, v->instances.at[i]);
    for (size_t i = 0; i < v->arrays.count; i++) {
        array *a = v->arrays.at[i];
        if (governor(a->cell) && root_of(a->cell)->foreign) give_up_on(l, a->cell, "memory of another kind");
        a->pinned = root_of(a->cell)->loose && a->storage == CLPAD_STORAGE_SHARED;
        if (a->storage == CLPAD_STORAGE_CONTIGUOUS &&
            !find_node(a->variable->owner->body, points_into, &(search){l, a->variable}))
            a->storage = CLPAD_STORAGE_INTERLEAVED;
    }
    for (size_t i = 0; i < v->kernel->variables.count; i++) move_companion(l, v->kernel->variables.at[i]);
}
