/* Walks a function once, with a list of what is certainly assigned. A part that may not run takes its own off again. */
#include "checks/flow/unset.h"

#include "frontend/analysis/sites.h"

/* Lanes of a variable. One that is no vector has a single lane. */
typedef struct {
    unsigned id;
    uint16_t lanes;
} portion;

typedef struct {
    program *p;
    set *found;
    uint16_t *lanes_assigned; /* by id */
    LIST(portion) assigned;   /* no two share a lane */
    size_t at_switch;         /* the list's length */
    bool is_dead;             /* after a jump */
} walker;

static void walk(walker *w, const node *n);

/* False unless `n` is a variable or a swizzle of one. */
static bool find_portion(const node *n, portion *found) {
    const node *root = n;
    while (root->kind == N_LANES && !root->arrow) root = strip_parens(root->base);
    if (root->kind != N_VARIABLE) return false;
    const type *whole = root->variable->type;
    unsigned all = whole->kind == T_VECTOR ? (1u << whole->count) - 1 : 1, named = n == root ? all : 0;
    if (n != root) {
        unsigned lanes[MOST_LANES] = {0};
        list_lanes(n, lanes);
        for (uint64_t i = 0; i < (n->type->kind == T_VECTOR ? n->type->count : 1); i++) named |= 1u << lanes[i];
    }
    *found = (portion){root->variable->id, (uint16_t)(named & all)};
    return true;
}

static void assign(walker *w, portion part) {
    part.lanes &= (uint16_t)~w->lanes_assigned[part.id];
    if (part.lanes) PUSH(w->p, w->assigned, part);
    w->lanes_assigned[part.id] |= part.lanes;
}

static void go_back(walker *w, size_t length) {
    while (w->assigned.count > length) {
        portion last = w->assigned.at[--w->assigned.count];
        w->lanes_assigned[last.id] ^= last.lanes;
    }
    w->is_dead = false;
}

static void walk_perhaps(walker *w, const node *n) {
    size_t before = w->assigned.count;
    walk(w, n);
    go_back(w, before);
}

static void walk_arms(walker *w, const node *n) {
    size_t before = w->assigned.count;
    walk(w, n->then);
    size_t count = w->assigned.count - before;
    bool is_first_dead = w->is_dead;
    portion *first = allocate(w->p, count + 1, sizeof *first);
    for (size_t i = 0; i < count; i++) first[i] = w->assigned.at[before + i];
    go_back(w, before);
    walk(w, n->otherwise);
    if (is_first_dead) return;
    for (size_t i = 0; !w->is_dead && i < count; i++) first[i].lanes &= w->lanes_assigned[first[i].id];
    go_back(w, before);
    for (size_t i = 0; i < count; i++) assign(w, first[i]);
}

static void walk_loop(walker *w, const node *n) {
    walk(w, n->start);
    if (n->kind != N_DO) walk(w, n->condition);
    size_t outer = w->at_switch;
    if (n->kind == N_SWITCH) w->at_switch = w->assigned.count;
    walk_perhaps(w, n->body);
    w->at_switch = outer;
    walk_perhaps(w, n->kind == N_DO ? n->condition : n->step);
}

static void walk(walker *w, const node *n) {
    if (!n || n->unevaluated) return;
    if (n->kind == N_CASE) go_back(w, w->at_switch);
    const node *changed = n->op == OP_ASSIGN ? changed_lvalue(n) : NULL;
    portion part;
    if (changed && find_portion(changed, &part)) {
        walk(w, n->right);
        assign(w, part);
    } else if (find_portion(n, &part)) {
        if (part.lanes & ~w->lanes_assigned[part.id]) set_add(w->p, w->found, part.id);
    } else if (is_loop(n) || n->kind == N_SWITCH) {
        walk_loop(w, n);
    } else if (n->kind == N_IF) {
        walk(w, n->condition);
        walk_arms(w, n);
    } else {
        for (size_t i = 0; i < n->children.count; i++)
            ((i && is_choice(n)) || n->kind == N_SELECTION ? walk_perhaps : walk)(w, n->children.at[i]);
    }
    w->is_dead |= n->kind == N_RETURN || n->kind == N_BREAK || n->kind == N_CONTINUE;
}

static bool leaves_the_tree(const node *n, const void *unused) {
    (void)unused;
    return n->kind == N_GOTO || is_stray_case(n);
}

void find_early_uses(program *p, const function *f, set *found) {
    if (find_node(f->body, leaves_the_tree, NULL))
        for (size_t i = 0; i < f->variables.count; i++) set_add(p, found, f->variables.at[i]->id);
    else
        walk(&(walker){.p = p, .found = found, .lanes_assigned = allocate(p, p->variable_count + 1, sizeof(uint16_t))},
             f->body);
}
