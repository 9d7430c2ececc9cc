/* Finds which values can be tainted at all, with no regard for the order of statements. */
#include "checks/flow/plan.h"

#include "base/bits.h"
#include "checks/flow/unset.h"
#include "checks/shadow/plan.h"
#include "frontend/analysis/objects.h"
#include "frontend/analysis/sites.h"
#include "frontend/clang/types.h"
#include "frontend/emit/hooks.h"
#include "frontend/ir/builtins.h"

enum { LARGEST_GRAIN = 8, LARGEST_VARIABLE = 64 << 10 };

typedef struct {
    program *p;
    flow *all;
    level buffers;
    bool changed;
} walk;

flow *flow_of(const program *p) { return p->check_state[CLPAD_CHECK_flow]; }

const flow_variable *tainted_variable(const program *p, const variable *v) {
    return v && flow_of(p)->variables[v->id].level ? &flow_of(p)->variables[v->id] : NULL;
}

static clpad_mapped_buffer *buffer_of(const program *p, const object *o) {
    for (size_t i = 0; i < flow_of(p)->buffers.count; i++)
        if (flow_of(p)->buffers.at[i].argument == o->id) return &flow_of(p)->buffers.at[i];
    return NULL;
}

bool has_map(const program *p, const object *o) { return buffer_of(p, o); }

static const variable *private_variable(const object *o) { return o->space == __CK_PRIVATE ? o->variable : NULL; }

unsigned where_is(const program *p, const site *s) {
    unsigned where = 0;
    FOR_MEMBERS(target, &s->aliases) {
        const object *o = target == TARGET_UNKNOWN ? NULL : target_object(p, target);
        if (o && o->granule) where |= __CK_IN_GROUP;
        if (o && tainted_variable(p, private_variable(o))) where |= __CK_IN_PRIVATE;
        if (o ? has_map(p, o) : s->space != __CK_LOCAL && s->space != __CK_PRIVATE) where |= __CK_IN_BUFFER;
    }
    return flow_of(p)->is_on && s->access != A_CONTROL ? where : 0;
}

bool is_loaded(program *p, const node *n) { return n->type && n->type->size && is_plainly_read(p, n); }

static level worse(level a, level b) { return a > b ? a : b; }
static level computed(level a) { return a ? TAINTED : CLEAN; }

static void lift(walk *w, level *old, level least) {
    if (least > *old) *old = least, w->changed = true;
}

static void lift_variable(walk *w, const variable *v, level least) {
    if (v && w->all->variables[v->id].is_followed) lift(w, &w->all->variables[v->id].level, least);
}

static level level_at(const walk *w, const site *s) {
    unsigned where = where_is(w->p, s);
    level worst = worse(where & __CK_IN_BUFFER ? w->buffers : CLEAN, where & __CK_IN_GROUP ? w->all->group : CLEAN);
    FOR_MEMBERS(target, &s->aliases) {
        const variable *v = target == TARGET_UNKNOWN ? NULL : private_variable(target_object(w->p, target));
        if (v) worst = worse(worst, w->all->variables[v->id].level);
    }
    return worst;
}

static void store_at(walk *w, const site *s, level stored) {
    FOR_MEMBERS(target, &s->aliases) {
        const object *o = target == TARGET_UNKNOWN ? NULL : target_object(w->p, target);
        if (!o) continue;
        lift_variable(w, private_variable(o), stored);
        if (o->granule) lift(w, &w->all->group, stored);
        if (has_map(w->p, o)) buffer_of(w->p, o)->receives |= stored == MOVED;
    }
}

static level level_of_lvalue(const walk *w, const node *n) {
    const variable *v = root_variable(n);
    return n->site && !n->site->call ? level_at(w, n->site) : v ? w->all->variables[v->id].level : CLEAN;
}

static level visit_change(walk *w, const node *n, level of_children) {
    const node *changed = changed_lvalue(n);
    level stored =
        n->op == OP_ASSIGN ? w->all->nodes[n->right->id] : computed(worse(of_children, level_of_lvalue(w, changed)));
    if (changed->site)
        store_at(w, changed->site, stored);
    else
        lift_variable(w, root_variable(changed), stored);
    return stored;
}

static level visit_call(walk *w, const node *n, level of_children) {
    for (size_t i = 0; n->callee && i < n->children.count && i < n->callee->parameters.count; i++)
        lift_variable(w, n->callee->parameters.at[i], w->all->nodes[n->children.at[i]->id]);
    if (n->callee) return w->all->results[n->callee->id];
    level worst = of_children;
    for (size_t i = n->children.count; i--;) {
        const site *s = n->children.at[i]->site;
        if (s && s->call == n && s->access != A_WRITE) worst = worse(worst, level_at(w, s));
        if (s && s->call == n && s->access == A_WRITE) store_at(w, s, worst);
    }
    return worst;
}

static level visit(walk *w, const node *n) {
    level of_children = CLEAN;
    for (size_t i = 0; i < n->children.count; i++)
        of_children = worse(of_children, w->all->nodes[n->children.at[i]->id]);
    if (n->kind == N_DECLARE) lift_variable(w, n->variable, of_children);
    if (n->kind == N_RETURN && !is_pointer(n->owner->result) && n->owner->result->kind != T_VOID)
        lift(w, &w->all->results[n->owner->id], of_children);
    if (changed_lvalue(n)) return visit_change(w, n, of_children);
    if (n->kind == N_CALL) return visit_call(w, n, of_children);
    if (is_loaded(w->p, n)) return level_of_lvalue(w, n);
    return (n->kind == N_BINARY && n->op != OP_COMMA) || n->kind == N_PREFIX ? computed(of_children) : of_children;
}

static const type *element_of(const type *t) { return t->kind == T_ARRAY ? element_of(t->element) : t; }

/* A pointer that was never set is the concern of the check for memory. */
static void list_variables(program *p, const function *f) {
    for (size_t i = 0; i < f->variables.count; i++) {
        const variable *v = f->variables.at[i];
        const type *element = element_of(v->type);
        flow_variable *own = &flow_of(p)->variables[v->id];
        own->is_followed = !v->is_static && (!v->type->space || v->type->space == __CK_PRIVATE) &&
                           element->kind != T_OPAQUE && v->type->size && v->type->size <= LARGEST_VARIABLE &&
                           !(v->object && v->object->escapes);
        own->in_memory = is_aggregate(v->type) || v->object;
        own->is_unset = !v->is_parameter && !v->initializer && !is_pointer(element);
    }
    for (size_t i = 0; i < f->nodes.count; i++) {
        const node *n = f->nodes.at[i];
        const variable *v = n->type && is_lvalue(n) ? root_variable(n) : NULL;
        if (v && n->kind == N_INDEX) flow_of(p)->variables[v->id].in_memory = true;
        if (v && user_of(n)->kind == N_ASM && !is_loaded(p, strip_parens(n)))
            flow_of(p)->variables[v->id].is_followed = false;
    }
    set early = {0};
    find_early_uses(p, f, &early);
    for (size_t i = 0; i < f->variables.count; i++) {
        unsigned id = f->variables.at[i]->id;
        flow_variable *own = &flow_of(p)->variables[id];
        own->is_unset &= set_has(&early, id);
        if (own->is_followed && own->is_unset) own->level = TAINTED, set_add(p, &p->needs.unset, id);
    }
}

/* libclpad hands its pool from group to group in ways of its own. */
static void list_buffers(program *p) {
    for (size_t i = 0; i < p->kernel->parameters.count; i++) {
        const object *o = p->objects.at[i];
        clpad_mapped_buffer buffer = {.argument = i};
        for (size_t k = 0; k < p->sites.count && *o->name && !clpad_starts_with(o->name, "clpad_"); k++) {
            const site *s = p->sites.at[k];
            if (s->access == A_CONTROL || !may_touch_buffer(s, o)) continue;
            buffer.is_read |= s->access != A_WRITE && s->access != A_ATOMIC_WRITE;
            buffer.is_written |= site_writes(s);
        }
        if (buffer.is_read || buffer.is_written) PUSH(p, flow_of(p)->buffers, buffer);
    }
}

/* All the bits that are set in the size or place of any scalar in it. */
static uint64_t edges_of(program *p, const type *t) {
    if (t->kind == T_ARRAY || t->kind == T_VECTOR) return edges_of(p, t->element);
    uint64_t edges = t->size;
    member_list members = members_of(p, t);
    for (size_t i = 0; i < members.count; i++) edges |= members.at[i].offset | edges_of(p, members.at[i].type);
    return edges;
}

static uint64_t edges_in(program *p, const function *f) {
    uint64_t edges = 0;
    for (size_t i = 0; i < f->variables.count; i++) {
        const flow_variable *own = tainted_variable(p, f->variables.at[i]);
        if (own && own->in_memory) edges |= edges_of(p, f->variables.at[i]->type);
    }
    for (size_t i = 0; i < f->nodes.count; i++) {
        const node *n = f->nodes.at[i];
        unsigned where = n->site ? where_is(p, n->site) : 0;
        if (where & __CK_IN_PRIVATE || (where && is_aggregate(n->site->type)))
            edges |= edges_of(p, n->site->type) | n->site->twin_align;
        if (is_tainted(p, n) && n->type && n->type->kind == T_RECORD) edges |= edges_of(p, n->type);
    }
    return edges;
}

static void measure(program *p, flow *all) {
    uint64_t edges = LARGEST_GRAIN;
    for (size_t i = 0; i < p->reachable.count; i++) {
        function *f = p->reachable.at[i];
        edges |= edges_in(p, f);
        for (size_t k = 0; k < f->variables.count; k++)
            f->takes_context |= tainted_variable(p, f->variables.at[k]) != NULL;
        f->takes_context |= all->results[i] != CLEAN;
        if (f != p->kernel && f->parameters.count > all->most_parameters) all->most_parameters = f->parameters.count;
        if (all->results[i] && is_aggregate(f->result) && f->result->size > all->largest_result)
            all->largest_result = f->result->size;
    }
    all->grain = (unsigned)clpad_lowest_bit(edges);
    pass_context_down(p);
}

static void spread_levels(program *p, source from) {
    flow *all = flow_of(p);
    for (size_t i = 0; i < p->variable_count; i++)
        if (!all->variables[i].level) all->variables[i].source = from;
    if (from == FROM_GROUP) all->group = worse(all->group, TAINTED);
    for (walk w = {p, all, from == FROM_BUFFERS ? MOVED : CLEAN, true}; w.changed;) {
        w.changed = false;
        for (size_t i = 0; i < p->reachable.count; i++)
            for (size_t k = 0; k < p->reachable.at[i]->nodes.count; k++) {
                const node *n = p->reachable.at[i]->nodes.at[k];
                lift(&w, &w.all->nodes[n->id], visit(&w, n));
            }
    }
}

void plan_flow(program *p) {
    flow *all = p->check_state[CLPAD_CHECK_flow] = NEW(p, flow);
    all->nodes = allocate(p, p->node_count + 1, sizeof *all->nodes);
    all->results = allocate(p, p->reachable.count, sizeof *all->results);
    all->variables = allocate(p, p->variable_count + 1, sizeof *all->variables);
    all->is_on = is_on(p, CLPAD_CHECK_flow);
    if (!all->is_on) return;
    list_buffers(p);
    for (size_t i = 0; i < p->reachable.count; i++) list_variables(p, p->reachable.at[i]);
    spread_levels(p, FROM_VARIABLES);
    p->needs.shadows_carry = all->group != CLEAN;
    spread_levels(p, FROM_GROUP);
    spread_levels(p, FROM_BUFFERS);
    measure(p, all);
}
