/* Writes types anew: with an array's address space wherever a pointer leads into it, and with each array of run-time
 * size reduced to its element. Names for types are kept unless they hide something that must change. */
#include "frontend/lower/model.h"

#include <inttypes.h>

const char *invented_tag(lowering *l, unsigned keyword_offset) {
    return format(l->p, "clpad_type%zu", token_from(l->u, keyword_offset));
}

static const char *space_of(lowering *l, const type *t, cell *where) {
    static const char *const names[__CK_GENERIC + 1] = {
        [__CK_GLOBAL] = "__global ", [__CK_LOCAL] = "__local ", [__CK_CONSTANT] = "__constant "};
    if (governor(where)) return format(l->p, "CLPAD_SPACE(%s) ", governor(where)->name);
    if (t->space == __CK_PRIVATE && l->u->generic) return "__private ";
    return names[t->space] ? names[t->space] : "";
}

static const char *base_name(lowering *l, const type *t) {
    const char *name = spaceless_typedef_of(l->p, t);
    unsigned keyword_at;
    if (name) return name;
    if (is_nameless(t, &keyword_at))
        return format(l->p, "%s %s", token_text(l->p, l->u, token_from(l->u, keyword_at)), invented_tag(l, keyword_at));
    return plain_spelling_of(l->p, canonical_type_of(l->p, t));
}

/* `space` is what to write for the object's own address space. */
static const char *declare(lowering *l, const type *t, const shape *s, cell *where, const char *space,
                           const char *declarator) {
    bool is_volatile = false;
    for (;; t = t->element, s = s ? s->inner : NULL) {
        is_volatile |= t->is_volatile;
        if (t->kind != T_ARRAY) break;
        if (is_flat(s)) continue;
        const char *count = t->count ? format(l->p, "%" PRIu64, t->count) : "";
        declarator = format(l->p, *declarator == '*' ? "(%s)[%s]" : "%s[%s]", declarator, count);
    }
    const char *qualifiers = format(l->p, "%s%s%s", space, t->is_const ? "const " : "", is_volatile ? "volatile " : "");
    if (!is_pointer(t))
        return format(l->p, "%s%s%s%s", qualifiers, base_name(l, t), *declarator ? " " : "", declarator);
    return spell_pointer(l, t->element, s ? s->inner : NULL, where ? root_of(where)->pointee : NULL,
                         format(l->p, "%s%s", qualifiers, declarator));
}

const char *spell(lowering *l, const type *t, const shape *s, cell *where, const char *declarator) {
    return declare(l, t, s, where, "", declarator);
}

const char *spell_pointer(lowering *l, const type *t, const shape *s, cell *target, const char *declarator) {
    return declare(l, t, s, target, space_of(l, t, target), format(l->p, "*%s", declarator));
}

const char *spell_element(lowering *l, const array *a, const char *declarator) {
    const char *space = *declarator ? format(l->p, "CLPAD_SPACE(%s) ", a->name) : "";
    if (a->variable->is_parameter) return "uchar";
    return declare(l, a->variable->type, variable_shape(l, a->variable), a->cell, space, declarator);
}
