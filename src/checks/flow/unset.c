/* Walks a function once, with a list of what is certainly assigned. A part that may not run takes its own off again. */
#include "checks/flow/unset.h"

typedef struct {
    program *p;
    set *found;
    bool *is_assigned; /* by id */
    LIST(unsigned) assigned;
    size_t at_switch; /* the list's length */
    bool is_dead;     /* after a jump */
} walker;

static void walk(walker *w, const node *n);

static void assign(walker *w, unsigned id) {
    if (!w->is_assigned[id]) PUSH(w->p, w->assigned, id);
    w->is_assigned[id] = true;
}

static void go_back(walker *w, size_t length) {
    while (w->assigned.count > length) w->is_assigned[w->assigned.at[--w->assigned.count]] = false;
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
    unsigned *first = allocate(w->p, count + 1, sizeof *first);
    for (size_t i = 0; i < count; i++) first[i] = w->assigned.at[before + i];
    go_back(w, before);
    walk(w, n->otherwise);
    if (is_first_dead) return;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (w->is_dead || w->is_assigned[first[i]]) first[kept++] = first[i];
    go_back(w, before);
    for (size_t i = 0; i < kept; i++) assign(w, first[i]);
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
    if (changed && changed->kind == N_VARIABLE) {
        walk(w, n->right);
        assign(w, changed->variable->id);
    } else if (is_loop(n) || n->kind == N_SWITCH) {
        walk_loop(w, n);
    } else if (n->kind == N_IF) {
        walk(w, n->condition);
        walk_arms(w, n);
    } else {
        for (size_t i = 0; i < n->children.count; i++)
            ((i && is_choice(n)) || n->kind == N_SELECTION ? walk_perhaps : walk)(w, n->children.at[i]);
    }
    if (n->kind == N_VARIABLE && !w->is_assigned[n->variable->id]) set_add(w->p, w->found, n->variable->id);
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
        walk(&(walker){.p = p, .found = found, .is_assigned = allocate(p, p->variable_count + 1, sizeof(bool))},
             f->body);
}
