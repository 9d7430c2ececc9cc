/* Carries each pointer's bounds along with it. A traced variable has a reference beside it, a function gets one
 * for each pointer parameter, and a value that depends on the path taken leaves its reference in a temporary. */
#include "frontend/emit/emit.h"

#include "frontend/analysis/pointers.h"
#include "frontend/clang/constants.h"

static const char *value_name(emitter *e, const node *n) { return TEXT(e, "__ck_v$id", WITH(id, n->id)); }

/* Evaluates `n` into its value_name, runs `then`, and has that value. */
static void put_and_then(emitter *e, const node *n, writer *inner, const char *then) {
    PUT(e, "({ __auto_type $name = ((void)0, $value); $then; $name; })", WITH(name, value_name(e, n)),
        PART(value, inner, n), WITH(then, then));
}

static const char *assignment(emitter *e, const char *to, const char *from) {
    return TEXT(e, "$to = $from", WITH(to, to), WITH(from, from));
}

/* A null pointer constant must stay one, and no bounds admit it anyway. */
void put_passing_ref(emitter *e, const node *n) {
    treatment *t = treatment_of(e, n);
    t->traced = !is_null_pointer(n);
    if (t->traced)
        put_and_then(e, n, put_unguarded, assignment(e, t->ref_goes_to, ref_of(e, n)));
    else
        put_unguarded(e, n);
}

static const char *temporary_of(emitter *e, const node *n) {
    const char *name = ref_of(e, n);
    if (!treatment_of(e, n)->has_temporary) PUSH(e->p, e->temporaries, name);
    treatment_of(e, n)->has_temporary = true;
    return name;
}

static void put_carving(emitter *e, const node *n, const node *parent) {
    const object *o = n->object;
    if (!o) refuse(e->p, n, "an array of libclpad's is marked, and then not used");
    hole value = WITH(value, value_name(e, n));
    PUT(e, "({ $space void *$value = ($space void *)($parent); ",
        WITH(space, o->space == __CK_LOCAL ? "__local" : "__global"), value, PART(parent, put_pointer, parent));
    PUT(e, "$ref = $carve($from, (size_t)$value - $from.base, $size, ", WITH(ref, temporary_of(e, n)),
        WITH(carve, o->granule ? "__ck_carve_slot" : "__ck_carve"), WITH(from, ref_of(e, parent)), value,
        NODE(size, n->children.at[1]));
    PUT(e, o->granule ? "${tag}u, __ck_cell$id); $value; })" : "$id); $value; })", HEX(tag, tag_of(o)), WITH(id, o->id),
        value);
}

/* The reference of a pointer that does not pass one on from an operand, once its value is known; or NULL. */
static const char *late_ref(emitter *e, const node *n, origin from) {
    if (from.kind == FROM_CALL) return "__ck->returned";
    if (from.kind == FROM_LITERAL) {
        const object *o = from.operand->object;
        return o ? object_ref(e, o, value_name(e, n), TEXT(e, "$size", WITH(size, o->size)), "0", "0") : NO_REF;
    }
    if (from.kind != FROM_MEMORY || !e->p->recalls) return NULL;
    return TEXT(e, "__ck_recall(__ck->known, $space, (size_t)$value)", WITH(space, n->type->element->space),
                WITH(value, value_name(e, n)));
}

void put_traced(emitter *e, const node *n, writer *inner) {
    origin from = origin_of(n);
    if (from.kind == FROM_OPERAND) treatment_of(e, from.operand)->traced = true;
    if (from.kind == FROM_EITHER)
        for (size_t i = n->children.count - 2; i < n->children.count; i++)
            treatment_of(e, n->children.at[i])->ref_goes_to = temporary_of(e, n);
    const char *ref = late_ref(e, n, from);
    if (from.kind == FROM_MARK)
        put_carving(e, n, from.operand);
    else if (ref)
        put_and_then(e, n, inner, assignment(e, temporary_of(e, n), ref));
    else
        inner(e, n);
}

void put_pointer(emitter *e, const node *n) {
    treatment_of(e, n)->traced = true;
    put_node(e, n);
}

static void put_traced_construct(emitter *e, const node *n) { put_traced(e, n, put_construct); }

void put_kept(emitter *e, const node *n) {
    put_and_then(e, n, put_traced_construct,
                 TEXT(e, "__ck_keep(__ck, $ref, $space, (size_t)$value)", WITH(ref, ref_of(e, n)),
                      WITH(space, n->type->element->space), WITH(value, value_name(e, n))));
}
