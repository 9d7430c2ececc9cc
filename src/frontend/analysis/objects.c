#include "frontend/analysis/objects.h"

#include "frontend/clang/declarations.h"
#include "frontend/clang/types.h"
#include "frontend/ir/builtins.h"

#include <string.h>

static object *add_object(program *p, const char *name, const type *t, place where) {
    if (p->objects.count >= __CK_SVM) refuse(p, NULL, "the kernel has too many variables");
    object *o = NEW(p, object);
    *o = (object){.id = (unsigned)p->objects.count,
                  .name = name,
                  .spelling = spelling_of(p, t),
                  .space = t->space,
                  .align = t->align,
                  .size = t->size,
                  .element = t,
                  .place = where,
                  .size_argument = -1};
    while (o->element->kind == T_ARRAY) o->element = o->element->element;
    if (!o->space) o->space = __CK_PRIVATE;
    PUSH(p, p->objects, o);
    return o;
}

object *target_object(const program *p, size_t target) { return p->objects.at[target - 1]; }

object *object_of(program *p, variable *v) {
    if (v->object) return v->object;
    if (!v->type->size && v->type->kind == T_ARRAY && v->is_static)
        refuse(p, NULL, "the size of '%s' is not known", v->name);
    v->object = add_object(p, v->name, v->type, v->place);
    v->object->variable = v;
    return v->object;
}

static void add_argument(program *p, variable *parameter) {
    bool points = is_pointer(parameter->type);
    object *o = add_object(p, parameter->name, points ? parameter->type->element : parameter->type, parameter->place);
    o->spelling = spelling_of(p, parameter->type);
    o->variable = parameter;
    o->is_argument = true;
    if (points)
        o->size = 0;
    else
        o->space = 0;
    /* The device aligns a buffer, unless it is the host's own memory; only its address can tell. */
    o->by_address = o->space != __CK_LOCAL;
}

void list_kernel_objects(program *p) {
    p->objects.count = 0;
    for (size_t i = 0; i < p->kernel->parameters.count; i++) add_argument(p, p->kernel->parameters.at[i]);
    variable_list locals = local_variables_of(p, p->kernel);
    for (size_t i = 0; i < locals.count; i++) object_of(p, locals.at[i]);
}

static object *add_carved(program *p, node *call) {
    const char *name = "the group's slot";
    if (builtin_is(call, B_ARRAY)) {
        const char *literal = text_of(p, strip(call->children.at[2]));
        if (*literal != '"') refuse(p, call, "an array's name is not a string literal");
        name = copy_text(p, literal + 1, strlen(literal) - 2);
    }
    /* The mark gives `void *`; the last cast on the way to the array's own pointer has the element type. */
    const node *outer = call;
    while (is_pointer(outer->parent->type) && (outer->parent->kind == N_PAREN || outer->parent->kind == N_CAST ||
                                               (outer->parent->kind == N_BINARY && outer->parent->op == OP_ADD)))
        outer = outer->parent;
    object *o = add_object(p, name, outer->type->element, place_of(call));
    o->spelling = format(p, "%s[]", plain_spelling_of(p, outer->type->element));
    o->element = outer->type->element;
    o->interleaved = strstr(call->name, "interleaved");
    o->per_item = o->interleaved || strstr(call->name, "contiguous");
    o->size = 0;
    o->carved = o->by_address = true;
    if (builtin_is(call, B_ARRAY)) return o;
    const variable *size = strip(call->children.at[1])->variable;
    for (size_t i = 0; i < p->kernel->parameters.count; i++)
        if (p->kernel->parameters.at[i] == size && !size->assigned) o->size_argument = (int)i;
    if (o->size_argument < 0) refuse(p, call, "the size of a group's slot is not an argument of the kernel");
    return o;
}

object *object_of_node(program *p, node *n) {
    if (n->object) return n->object;
    if (n->kind == N_CALL) return n->object = add_carved(p, n);
    if (n->kind != N_STRING && n->kind != N_COMPOUND_LITERAL)
        refuse(p, n, "a pointer is taken into a value that has no name");
    n->object =
        add_object(p, n->kind == N_COMPOUND_LITERAL ? "a compound literal" : "a string literal", n->type, place_of(n));
    n->object->by_address = true;
    return n->object;
}

bool may_touch_buffer(const site *s, const object *o) {
    if (!o->is_argument || (o->space != __CK_GLOBAL && o->space != __CK_CONSTANT)) return false;
    return set_has(&s->targets, o->id + 1) ||
           (set_has(&s->targets, TARGET_UNKNOWN) && (s->space == o->space || s->space == __CK_GENERIC));
}

bool may_touch_argument(const program *p, const site *s) {
    for (size_t i = 0; i < p->kernel->parameters.count; i++)
        if (may_touch_buffer(s, p->objects.at[i])) return true;
    return false;
}

bool may_touch_local(const program *p, const site *s) {
    bool may = s->space == __CK_LOCAL;
    FOR_MEMBERS(target, &s->aliases) may |= target != TARGET_UNKNOWN && target_object(p, target)->space == __CK_LOCAL;
    return may;
}

bool touches_only_local(const program *p, const site *s) {
    bool only = !set_is_empty(&s->aliases);
    FOR_MEMBERS(target, &s->aliases) only &= target != TARGET_UNKNOWN && target_object(p, target)->space == __CK_LOCAL;
    return only;
}
