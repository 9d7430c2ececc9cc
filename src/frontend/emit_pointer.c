/* Carries each pointer's bounds along with it. A traced variable has a reference beside it, a function gets one
 * for each pointer parameter, and a value that depends on the path taken leaves its reference in a temporary. */
#include "frontend/emit.h"

#include "frontend/builtins.h"
#include "frontend/objects.h"
#include "frontend/pointers.h"
#include "frontend/shadow.h"
#include "frontend/sites.h"
#include "frontend/tree.h"
#include "frontend/types.h"

unsigned tag_of(const object *o) {
    return o->id | o->space << __CK_SPACE_SHIFT | (o->by_address ? __CK_BY_ADDRESS : 0) |
           (o->granule ? __CK_SHADOWED | bits_for(o->granule) << __CK_GRANULE_SHIFT : 0);
}

const char *shadow_name(program *p, const variable *v) { return format(p, "__ck_s%u", v->id); }

const char *object_ref(program *p, const object *o, const char *address, const char *size, const char *align,
                       const char *cell) {
    const char *generic = o->space == __CK_CONSTANT ? "0" : format(p, "__CK_GENERIC_ADDRESS(%s)", address);
    return format(p, "__ck_make_ref((size_t)(%s), %s, %s, %#xu, %s, %s)", address, generic, size, tag_of(o), align,
                  cell);
}

const char *variable_ref(program *p, const variable *v) {
    const object *o = v->object;
    /* Only the compiler knows what an attribute of the variable says. */
    const char *promise = o->raised_align ? format(p, "%u", o->align) : format(p, "__alignof__(%s)", v->name);
    return object_ref(p, o, format(p, "&%s", v->name), format(p, "%llu", (unsigned long long)o->size), promise,
                      format(p, "%llu", (unsigned long long)o->cell));
}

static const char *new_temporary(emitter *e, const node *n) {
    const char *name = format(e->p, "__ck_t%u", n->id);
    PUSH(e->p, e->temporaries, name);
    return name;
}

/* Evaluates `text` into __ck_v<id>, runs `then`, and has that value. */
static const char *and_then(emitter *e, const node *n, const char *text, const char *then) {
    return format(e->p, "({ __auto_type __ck_v%u = ((void)0, %s); %s; __ck_v%u; })", n->id, text, then, n->id);
}

/* A null pointer constant must stay one, and no bounds admit it anyway. */
static const char *passing_ref_to(emitter *e, node *n, const char *destination) {
    if (is_null_pointer(n)) return emit(e, n);
    traced pointer = emit_pointer(e, n);
    return and_then(e, n, pointer.text, format(e->p, "%s = %s", destination, pointer.ref));
}

static const char *ref_of_operand(emitter *e, node *operand) {
    traced pointer = emit_pointer(e, operand);
    operand->emitted = pointer.text;
    return pointer.ref;
}

static traced with_temporary(emitter *e, node *n, const char *ref) {
    const char *name = new_temporary(e, n);
    return (traced){and_then(e, n, emit(e, n), format(e->p, "%s = %s", name, ref)), name};
}

static unsigned space_of(const node *n) { return n->type->element->space; }

static const char *carving(emitter *e, node *n, node *parent) {
    object *o = object_of_node(e->p, n);
    traced from = emit_pointer(e, parent);
    const char *name = new_temporary(e, n), *value = format(e->p, "__ck_v%u", n->id);
    const char *arguments =
        format(e->p, "%s, (size_t)%s - %s.base, %s", from.ref, value, from.ref, emit(e, n->children.at[1]));
    const char *ref = o->granule ? format(e->p, "__ck_carve_slot(%s, %#xu, __ck_cell%u)", arguments, tag_of(o), o->id)
                                 : format(e->p, "__ck_carve(%s, %u)", arguments, o->id);
    n->emitted_ref = name;
    return format(e->p, "({ %s void *%s = (%s void *)(%s); %s = %s; %s; })",
                  o->space == __CK_LOCAL ? "__local" : "__global", value,
                  o->space == __CK_LOCAL ? "__local" : "__global", from.text, name, ref, value);
}

static traced trace(emitter *e, node *n) {
    program *p = e->p;
    origin from = origin_of(n);
    const char *value = format(p, "__ck_v%u", n->id), *ref = "__CK_NOTHING(__CK_NO_OBJECT)";
    switch (from.kind) {
    case FROM_NULL: break;
    case FROM_OPERAND: ref = ref_of_operand(e, from.operand); break;
    case FROM_POINTER: ref = shadow_name(p, from.variable); break;
    case FROM_VARIABLE:
        object_of(p, from.variable);
        ref = variable_ref(p, from.variable);
        break;
    case FROM_EITHER:
        ref = new_temporary(e, n);
        for (size_t i = n->children.count - 2; i < n->children.count; i++)
            n->children.at[i]->emitted = passing_ref_to(e, n->children.at[i], ref);
        break;
    case FROM_LITERAL: {
        const object *o = object_of_node(p, from.operand);
        return with_temporary(e, n, object_ref(p, o, value, format(p, "%llu", (unsigned long long)o->size), "0", "0"));
    }
    case FROM_CALL: return with_temporary(e, n, "__ck->returned");
    case FROM_MARK: {
        const char *text = carving(e, n, from.operand);
        return (traced){text, n->emitted_ref};
    }
    case FROM_MEMORY:
        if (p->recalls)
            return with_temporary(e, n, format(p, "__ck_recall(__ck->known, %u, (size_t)%s)", space_of(n), value));
        break;
    }
    return (traced){emit(e, n), ref};
}

traced emit_pointer(emitter *e, node *n) {
    if (n->emitted && n->emitted_ref) return (traced){n->emitted, n->emitted_ref};
    traced pointer = trace(e, n);
    n->emitted_ref = pointer.ref;
    return (traced){fold(e->p, pointer.text), pointer.ref};
}

const char *emit_put_away(emitter *e, node *n) {
    n->being_kept = true;
    traced pointer = emit_pointer(e, n);
    return and_then(e, n, pointer.text,
                    format(e->p, "__ck_keep(__ck, %s, %u, (size_t)__ck_v%u)", pointer.ref, space_of(n), n->id));
}

const char *emit_pointer_assignment(emitter *e, node *n) {
    const variable *v = strip_parens(n->operands[0])->variable;
    n->operands[1]->emitted = passing_ref_to(e, n->operands[1], shadow_name(e->p, v));
    return emit_parts(e, n);
}

const char *emit_pointer_declaration(emitter *e, node *n) {
    node *value = n->operands[0];
    while (value->kind == N_INITIALIZERS && value->operands[0]) value = value->operands[0];
    if (value->kind != N_INITIALIZERS) value->emitted = passing_ref_to(e, value, shadow_name(e->p, n->variable));
    return emit_parts(e, n);
}

const char *emit_pointer_return(emitter *e, node *value) { return passing_ref_to(e, value, "__ck->returned"); }
