/* The language that the front end understands: the nodes, operators and types that clang/ recognises,
 * the functions in ir/builtins.c, and the attributes below. Anything else might touch memory or order
 * work-items behind the checks' back, so the kernel is refused, and counted as unchecked. */
#include "frontend/analysis/forms.h"

#include "frontend/clang/types.h"
#include "frontend/ir/builtins.h"

#include <fnmatch.h>
#include <string.h>

/* Those that may stand inside a function. */
#define ATTRIBUTES                                                                                                     \
    "?(__)@(aligned|packed|unused|used|may_alias|nosvm|endian|ext_vector_type|vector_size|mode|deprecated|annotate|"   \
    "uninitialized|fallthrough|opencl_unroll_hint|opencl_global|opencl_local|opencl_constant|opencl_private|"          \
    "opencl_generic)?(__)"

static const char *first_word(program *p, const node *n) {
    return token_text(p, n->owner->unit, token_from(n->owner->unit, n->begin));
}

/* Where the parser has no target with the device's sizes, it misplaces whatever lies in memory beside such a pointer.
 */
static bool misjudges_pointer(program *p, const type *t) {
    while (t->kind == T_ARRAY) t = t->element;
    member_list members = members_of(p, t);
    for (size_t i = 0; i < members.count; i++)
        if (misjudges_pointer(p, members.at[i].type)) return true;
    return is_pointer(t) && t->size != p->pointer_bytes[t->element->space];
}

static void vet_type(program *p, const node *n, const type *t) {
    bool is_mixed = false;
    for (unsigned space = __CK_GLOBAL; space <= __CK_PRIVATE; space++)
        is_mixed |= p->pointer_bytes[space] * 8 != p->address_bits;
    if (is_mixed && misjudges_pointer(p, is_pointer(t) ? t->element : t))
        refuse(p, n, "clpad cannot lay '%s' out with this device's pointers", spelling_of(p, t));
    while (t->element) t = t->element;
    if (t->kind == T_UNKNOWN) refuse(p, n, "clpad does not understand the type '%s'", spelling_of(p, t));
}

/* Every part is rewritten where it stands, so it must stand inside the whole, and apart from the other parts. */
static void vet_extent(program *p, const node *n) {
    unsigned at = n->begin;
    for (size_t i = 0; i < n->children.count; i++) {
        const node *child = n->children.at[i];
        if (child->unevaluated) continue;
        if (child->begin < at) refuse(p, n, "clpad cannot tell where the parts of '%s' stand", first_word(p, n));
        at = child->end;
    }
}

static void vet_selection(program *p, node *n) {
    const node *user = n->parent;
    while (user->kind == N_PAREN) user = user->parent;
    bool is_value = n->type && n->type->kind != T_ARRAY && !n->syncs;
    for (size_t i = 0; i < n->children.count; i++)
        is_value &= n->children.at[i]->unevaluated || !is_lvalue(n->children.at[i]) || user->kind == N_IMPLICIT;
    if (!is_value) refuse(p, n, "clpad cannot tell which association this _Generic takes");
}

static void vet_node(program *p, node *n) {
    if (n->type) vet_type(p, n, n->type);
    vet_extent(p, n);
    switch (n->kind) {
    case N_UNKNOWN: refuse(p, n, "clpad does not understand the construct that starts with '%s'", first_word(p, n));
    case N_SELECTION: vet_selection(p, n); break;
    case N_DECLARE: vet_type(p, n, n->variable->type); break;
    case N_PREFIX:
    case N_POSTFIX:
    case N_BINARY:
    case N_ASSIGN:
        if (!n->op) refuse(p, n, "clpad does not understand the operator '%s'", n->name);
        break;
    case N_MEMBER:
        if (member_named_by(p, n).is_bit_field) refuse(p, n, "clpad does not understand the bit-field '%s'", n->name);
        break;
    case N_CALL:
        /* A file that is only read may call into another. */
        if (builtin_is(n, B_UNKNOWN) && !(p->only_reads && *n->name != '_'))
            refuse(p, n, "what the function '%s' does is not known", n->name);
        break;
    default: break;
    }
}

static void vet_attributes(program *p, const function *f) {
    const unit *u = f->unit;
    for (size_t at = token_from(u, f->body->begin); u->tokens.at[at].begin < f->body->end; at++) {
        if (!token_is(u, at, "__attribute__") && !token_is(u, at, "__attribute")) continue;
        for (size_t item = at + 3, end = closing_token(u, at + 2); item < end; item = end_of_item(u, item) + 1) {
            const char *name = token_text(p, u, item);
            if (fnmatch(ATTRIBUTES, name, FNM_EXTMATCH))
                refuse(p, &(node){.owner = (function *)f, .begin = u->tokens.at[item].begin},
                       "clpad does not understand the attribute '%s'", name);
        }
    }
}

void vet_forms(program *p) {
    for (size_t i = 0; i < p->reachable.count; i++) {
        const function *f = p->reachable.at[i];
        vet_attributes(p, f);
        for (size_t k = 0; k < f->nodes.count; k++) vet_node(p, f->nodes.at[k]);
    }
}
