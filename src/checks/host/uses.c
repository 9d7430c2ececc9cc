/* What a kernel may do with each argument, on any path. */
#include "checks/host/uses.h"

#include "checks/memory/proofs.h"
#include "frontend/analysis/images.h"
#include "frontend/analysis/objects.h"
#include "frontend/ir/builtins.h"

static void add_use(const program *p, clpad_argument_use *use, unsigned ways, const node *n) {
    place at = place_of(n);
    unsigned line = at.file == place_at(p->kernel->unit, p->kernel->name_at).file ? at.line : 0;
    if (ways & __CK_READING) use->read_line = use->ways & __CK_READING && use->read_line != line ? 0 : line;
    if (ways & __CK_WRITING) use->write_line = use->ways & __CK_WRITING && use->write_line != line ? 0 : line;
    use->ways |= ways;
    *(n->site && n->site->access >= A_ATOMIC_READ ? &use->atomic_ways : &use->plain_ways) |= ways;
}

static void add_buffer_uses(const program *p, const site *s, clpad_argument_use *uses) {
    const proofs *all = p->check_state[CLPAD_CHECK_memory];
    bool is_bounded = all->part.claim_count && all->numbers[s->id];
    for (size_t i = 0; i < p->kernel->parameters.count; i++) {
        if (!may_touch_buffer(s, p->objects.at[i])) continue;
        add_use(p, &uses[i], clpad_ways_of(s->access), s->node);
        if (!is_bounded) uses[i].unbounded_ways |= clpad_ways_of(s->access);
        uses[i].shift = (unsigned)__builtin_ctzll(1u << uses[i].shift | s->align | s->start | s->bytes);
    }
}

/* An image is only ever a parameter, so the arguments that one may be follow from the calls. */
static void add_image_uses(program *p, const node *n, set *sources, clpad_argument_use *uses) {
    bool is_block = builtin_is(n, B_BLOCK);
    for (size_t i = 0; (n->callee || is_block || is_image_access(n)) && i < n->children.count; i++) {
        const variable *v = strip(n->children.at[i])->variable;
        if (!v) continue;
        FOR_MEMBERS(source, &sources[v->id]) {
            if (n->callee && i < n->callee->parameters.count)
                set_add(p, &sources[n->callee->parameters.at[i]->id], source);
            if (n->callee) continue;
            bool writes = is_block ? n->builtin->access == A_WRITE : describe_image_access(p, n).writes;
            add_use(p, &uses[source], writes ? __CK_WRITING : __CK_READING, n);
            uses[source].unbounded_ways = uses[source].ways;
        }
    }
}

const clpad_argument_use *find_uses(program *p) {
    clpad_argument_use *uses = allocate(p, p->kernel->parameters.count, sizeof *uses);
    set *sources = allocate(p, p->variable_count, sizeof *sources);
    for (size_t i = 0; i < p->kernel->parameters.count; i++) {
        const variable *v = p->kernel->parameters.at[i];
        uses[i].shift = CLPAD_LARGEST_SHIFT;
        if (opaque_kind_of(p, v->type) == CLPAD_AN_IMAGE) set_add(p, &sources[v->id], i);
    }
    for (size_t i = 0; i < p->sites.count; i++) add_buffer_uses(p, p->sites.at[i], uses);
    for (size_t i = p->reachable.count; i--;)
        for (size_t k = 0; k < p->reachable.at[i]->nodes.count; k++)
            add_image_uses(p, p->reachable.at[i]->nodes.at[k], sources, uses);
    return uses;
}
