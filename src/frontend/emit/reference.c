#include "frontend/emit/reference.h"

#include "frontend/analysis/moves.h"
#include "frontend/analysis/pointers.h"
#include "frontend/clang/declarations.h"
#include "frontend/emit/hooks.h"

unsigned tag_of(const object *o) {
    return o->id | o->space << __CK_SPACE_SHIFT | (o->by_address ? __CK_BY_ADDRESS : 0) |
           (is_at_home(o->variable) ? __CK_AT_HOME : 0) |
           (o->granule ? __CK_SHADOWED | clpad_bits_for(o->granule) << __CK_GRANULE_SHIFT : 0);
}

const char *companion_of(emitter *e, const variable *v) { return TEXT(e, "__ck_s$id", WITH(id, v->id)); }

/* The declaration of one that is lent has become a typedef. */
const char *lvalue_of(emitter *e, const variable *v) {
    return TEXT(e,
                is_at_home(v) ? "(*(__typeof__(&$name))(__ck->home + $at))"
                : is_lent(v)  ? "(*($name *)(__ck->room + $at))"
                              : "$name",
                WITH(name, v->name), WITH(at, v->moved_to));
}

const char *object_ref(emitter *e, const object *o, const char *address, const char *size, const char *align,
                       const char *cell) {
    const char *generic =
        o->space == __CK_CONSTANT ? "0" : TEXT(e, "__CK_GENERIC_ADDRESS($address)", WITH(address, address));
    const char *ref =
        TEXT(e, "__ck_make_ref((size_t)($address), $generic, $size, ${tag}u, $align, $cell)", WITH(address, address),
             WITH(generic, generic), WITH(size, size), HEX(tag, tag_of(o)), WITH(align, align), WITH(cell, cell));
    FOR_CHECKS(check, e->p, mark_reference) ref = check->mark_reference(e, o, ref);
    return ref;
}

const char *variable_ref(emitter *e, const variable *v) {
    const object *o = v->object;
    hole align = WITH(align, o->align), name = WITH(name, v->name);
    const char *size = TEXT(e, "$size", WITH(size, o->size));
    /* Its name may be out of scope. */
    if (is_at_home(v))
        return object_ref(e, o, TEXT(e, "__ck->home + $at", WITH(at, v->moved_to)), size,
                          TEXT(e, alignment_attributes_of(e->p, v).count ? "128" : "$align", align),
                          TEXT(e, "$cell", WITH(cell, v->moved_to / 16)));
    /* Only the compiler knows what an attribute of the variable says. */
    const char *promise = TEXT(e, o->raised_align ? "$align" : "__alignof__($name)", align, name);
    return object_ref(e, o, TEXT(e, "&$name", WITH(name, lvalue_of(e, v))), size, promise,
                      TEXT(e, "$cell", WITH(cell, o->cell)));
}

/* A variable has no object if no access can be reached from its address. */
const char *ref_of(emitter *e, const node *n) {
    origin from = origin_of(n);
    while (from.kind == FROM_OPERAND) from = origin_of(n = from.operand);
    if (from.kind == FROM_POINTER) return companion_of(e, from.variable);
    if (from.kind == FROM_VARIABLE) return from.variable->object ? variable_ref(e, from.variable) : NO_REF;
    if (from.kind == FROM_NULL || (from.kind == FROM_MEMORY && !e->p->recalls)) return NO_REF;
    return TEXT(e, "__ck_t$id", WITH(id, n->id));
}
