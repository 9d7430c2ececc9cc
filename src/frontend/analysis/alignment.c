/* Aligns the program's variables for their widest access. A compiler that sees such an access often does the same, but
 * it cannot see one through the checks; the twin would then drop what works in the original. The finding still goes by
 * what the declaration promises.
 *
 * A local array of packed structs is aligned for its members too, where they lie as in one that is not packed. Else
 * each of its bytes would need a cell of shadow, and each access the code for as many cells as it has bytes. */
#include "frontend/analysis/alignment.h"

#include "base/bits.h"
#include "frontend/analysis/objects.h"
#include "frontend/clang/declarations.h"

#include <stdlib.h>

static void raise_alignment(program *p, object *o, unsigned align) {
    const variable *v = o->variable;
    if (align <= o->align || align <= o->raised_align || !v || v->is_parameter || o->by_address) return;
    if (v->is_moved) return; /* it is aligned for any access of up to 16 bytes */
    if (stands_at_definition(v) && !alignment_attributes_of(p, v).count) o->raised_align = align;
}

/* The most of its type's alignment that an lvalue has in its variable, whatever the indices are. */
static unsigned alignment_in_variable(const node *n) {
    uint64_t all = n->type->align;
    for (; enclosing_lvalue(n); n = enclosing_lvalue(n)) all |= n->kind == N_INDEX ? n->type->size : n->offset;
    return (unsigned)clpad_lowest_bit(all);
}

static unsigned align_member(program *p, const site *s) {
    if (!s->root || s->space != __CK_LOCAL) return s->align;
    object *o = object_of(p, s->root);
    unsigned wanted = alignment_in_variable(s->node);
    raise_alignment(p, o, wanted);
    return wanted > s->align && (wanted <= o->align || wanted <= o->raised_align) ? wanted : s->align;
}

void raise_alignments(program *p) {
    for (size_t i = 0; i < p->sites.count; i++) {
        site *s = p->sites.at[i];
        s->twin_align = align_member(p, s);
        FOR_MEMBERS(target, &s->targets)
        if (s->pointer && target != TARGET_UNKNOWN) raise_alignment(p, target_object(p, target), s->align);
    }
}

static unsigned end_of_declarator(const variable *v) {
    const unit *u = v->unit;
    size_t at = token_from(u, v->name_at);
    while (at + 1 < u->tokens.count && !token_is(u, at, "=") && !token_is(u, at, ",") && !token_is(u, at, ";"))
        at = closing_token(u, at) + 1;
    return u->tokens.at[at < u->tokens.count ? at : u->tokens.count - 1].begin;
}

static int by_place(const void *a, const void *b) {
    unsigned left = ((const raising *)a)->at, right = ((const raising *)b)->at;
    return (left > right) - (left < right);
}

raising_list raisings_in(program *p, const unit *u) {
    raising_list found = {0};
    for (size_t i = 0; i < p->objects.count; i++) {
        const object *o = p->objects.at[i];
        if (o->raised_align && o->variable->unit == u) PUSH(p, found, (raising){o, end_of_declarator(o->variable)});
    }
    if (found.count) qsort(found.at, found.count, sizeof *found.at, by_place);
    return found;
}
