/* Such a read needs no shadow: it is written, and any store that could change it conflicts with the work-item's own.
 * That also lets all work-items store one value and each read it back, which has only one outcome. */
#include "frontend/analysis/covered.h"

#include <string.h>

static bool may_assign(const node *n, const void *v) {
    return n->kind == N_ASM || (changed_lvalue(n) && root_variable(changed_lvalue(n)) == v);
}

/* The statements from the store to the read. */
typedef struct {
    node *const *statements;
    size_t count;
} span;

static bool is_steady(const node *n, span between) {
    const variable *v = n->variable;
    if (v->type->space == __CK_LOCAL) return true; /* its address; a read of it has a site */
    for (size_t i = 0; i < between.count; i++)
        if (find_node(between.statements[i], may_assign, v)) return false;
    return !v->addressed;
}

/* Whether two expressions are the same, and have the same value throughout the span. */
static bool same_value(const node *a, const node *b, span between, bool top) {
    if (a->kind != b->kind || a->children.count != b->children.count || a->variable != b->variable || !a->pure)
        return false;
    if (!top && (a->site || b->site)) return false;
    if (a->kind == N_CALL && !clpad_starts_with(a->name, "get_")) return false;
    if (a->kind == N_VARIABLE && !is_steady(a, between)) return false;
    const char *text = a->owner->unit->text;
    if (top &&
        (a->end - a->begin != b->end - b->begin || memcmp(text + a->begin, text + b->begin, a->end - a->begin) != 0))
        return false;
    for (size_t i = 0; i < a->children.count; i++)
        if (!same_value(a->children.at[i], b->children.at[i], between, false)) return false;
    return true;
}

const site *covering_store(const site *s) {
    enum { FARTHEST = 16 };
    if (s->access != A_READ || s->call) return NULL;
    for (node *statement = s->node; statement->parent && !statement->syncs; statement = statement->parent) {
        const node *block = statement->parent;
        if (block->kind != N_BLOCK) continue;
        if (statement->has_label) return NULL;
        size_t last = statement->rank;
        for (size_t i = last; i-- && last - i <= FARTHEST;) {
            node *earlier = block->children.at[i];
            if (earlier->syncs || earlier->has_label) return NULL;
            node *target = earlier->kind == N_ASSIGN ? strip_parens(earlier->left) : NULL;
            if (target && target->site &&
                same_value(target, s->node, (span){block->children.at + i, last - i + 1}, true))
                return target->site;
        }
    }
    return NULL;
}
