/* Makes the formulas from which the host works out each array's lengths. The kernel is run symbolically, statement by
 * statement: a variable holds either a formula over the arguments, constant memory and the NDRange, or the reason why
 * the host cannot know it. Branches merge into conditional expressions, a simple loop is a row of branches, and small
 * functions are run likewise. */
#include "frontend/lower/terms.h"

#include <math.h>

static void forget_assigned(state *s, node *n, const char *where) {
    const variable *v = changed_lvalue(n) ? root_variable(changed_lvalue(n)) : NULL;
    if (v && !n->unevaluated && v->type->kind != T_ARRAY)
        bind_term(s, v,
                  keep_term(s, (term){.obstacle = format(s->a->l->p, "'%s', which changes %s (line %u)", v->name, where,
                                                         place_of(n).line),
                                      .loop = s->a->loop}));
    for (size_t i = 0; i < n->children.count; i++) forget_assigned(s, n->children.at[i], where);
}

static bool is_plain(const variable *v) {
    return v->type->kind != T_ARRAY && !v->is_static && v->type->space != __CK_LOCAL;
}

static void run_statement(state *s, node *n);

/* A helper's arrays get their sizes from each call. */
static void run_calls(state *s, const node *n) {
    if (n->unevaluated) return;
    for (size_t i = 0; i < n->children.count; i++) run_calls(s, n->children.at[i]);
    if (!n->callee || !declares_arrays(s->a->l, n->callee)) return;
    if (++s->a->entries > MOST_CALLS)
        reject(s->a->l, n->begin, "run-time-sized arrays are declared in more than %d calls", MOST_CALLS);
    state inner = state_within(s, n);
    run_statement(&inner, n->callee->body);
}

static void run_calls_in(const state *s, node *n) {
    state own = *s;
    forget_assigned(&own, n->op == OP_ASSIGN && changed_lvalue(n)->variable ? n->right : n, "within an expression");
    run_calls(&own, n);
}

static void run_expression(state *s, node *n) {
    n = strip_parens(n);
    if (n->op == OP_COMMA) {
        run_expression(s, n->left);
        run_expression(s, n->right);
        return;
    }
    const variable *v = changed_lvalue(n) ? changed_lvalue(n)->variable : NULL;
    run_calls_in(s, n);
    if (!v || !is_plain(v) || (n->op != OP_ASSIGN && !is_number(v->type))) {
        forget_assigned(s, n, "in a way that the host cannot follow");
        return;
    }
    const term *value = is_step(n) ? keep_term(s, (term){.text = "1"}) : term_of(s, n->right);
    if (n->op != OP_ASSIGN) {
        const char *pattern = format(s->a->l->p, "(@ %s @)", operator_text(arithmetic_of(n->op)));
        value = cast_term(s, v->type, combine_terms(s, pattern, term_of(s, n->left), value, NULL));
    }
    if (!is_step(n)) forget_assigned(s, n->right, "within an expression");
    bind_term(s, v, value);
}

/* Lists what a term needs, each name after those that it is made from. */
static void define(analysis *a, const term *t) {
    if (!t || map_get(&a->defined, &t, sizeof t)) return;
    *map_slot(a->l->p, &a->defined, &t, sizeof t) = a;
    for (size_t i = 0; i < 3; i++) define(a, t->parts[i]);
    if (t->definition) PUSH(a->l->p, a->l->v->definitions, t->definition);
}

static bool is_all_zeros(const node *n) {
    double real;
    bool is_list = n->kind == N_INITIALIZERS;
    for (size_t i = 0; is_list && i < n->children.count; i++) is_list = is_all_zeros(n->children.at[i]);
    return is_list || is_null_pointer(n) || (real_value(strip(n), &real) && real == 0 && !signbit(real));
}

static void declare_array(state *s, node *n, const shape *whole) {
    lowering *l = s->a->l;
    const char *name = n->variable->name, *lengths = "";
    if (n->initializer && !is_all_zeros(n->initializer))
        reject(l, n->begin, "'%s' has a run-time size, so its only initializer can be {0}", name);
    const char *product = "(long)";
    if (n->variable->is_static)
        reject(l, n->begin, "'%s' has a run-time size, so it must be local or private, and not static", name);
    for (const shape *level = whole; level && is_flat(level); level = level->inner) {
        const term *length = length_term(s, level);
        if (length->loop) {
            set_add(l->p, s->a->unrolled, length->loop->id);
            s->a->incomplete = true;
            return;
        }
        if (!length->text)
            reject(l, level->dimension ? level->dimension->text.begin : n->begin,
                   "the size of '%s' must be the same for a whole launch and known before it, but it depends on %s",
                   name, length->obstacle);
        define(s->a, length);
        product = format(l->p, "%s%s%s", product, *lengths ? " * " : "", length->text);
        lengths = format(l->p, "%s[%s]", lengths, length->text);
    }
    array *a = array_of(l, n->variable);
    if (!a) a = add_array(l, n->variable, flat_element(whole), lengths), a->product = product;
    if (is(lengths, a->lengths)) return;
    const term *most = named_term(s, name, text_term(s, "max(%s, %s)", a->product, product));
    define(s->a, most);
    a->product = most->text, a->lengths = format(l->p, "[%s]", most->text);
}

static void run_declaration(state *s, node *n) {
    lowering *l = s->a->l;
    variable *v = n->variable;
    const shape *whole = variable_shape(l, v);
    for (const shape *level = whole; level; level = level->inner)
        if (level->dimension)
            *map_slot(l->p, &s->a->defined, &level->dimension, sizeof level->dimension) =
                (void *)number_term_of(s, level->dimension->size);
    if (is_flat(whole)) declare_array(s, n, whole);
    if (n->initializer) run_calls_in(s, n->initializer);
    const term *value = is_plain(v) && n->initializer ? term_of(s, n->initializer) : NULL;
    if (n->initializer) forget_assigned(s, n->initializer, "within an expression");
    if (is_plain(v))
        bind_term(s, v, value ? value : unknown_term(s, format(l->p, "'%s', which may be unset", v->name)));
}

static void merge(state *s, const binding *changes, const binding *before, const term *condition, state sides[2]) {
    set done = {0};
    for (const binding *b = changes; b != before; b = b->older) {
        const variable *v = b->variable;
        if (!set_add(s->a->l->p, &done, v->id)) continue;
        bind_term(s, v,
                  !is_number(v->type) ? unknown_term(s, format(s->a->l->p, "'%s', which changes", v->name))
                                      : combine_terms(s, "(@ ? @ : @)", condition, variable_term(&sides[0], v),
                                                      variable_term(&sides[1], v)));
    }
}

static void run_if(state *s, node *n) {
    run_calls_in(s, n->condition);
    const term *condition = named_term(s, "condition", number_term_of(s, n->condition));
    forget_assigned(s, n->condition, "within a condition");
    const binding *before = s->bindings;
    state sides[2] = {*s, *s};
    for (size_t i = 0; i < 2; i++)
        if (arm_of(n, !i)) run_statement(&sides[i], arm_of(n, !i));
    for (size_t i = 0; i < 2; i++) merge(s, sides[i].bindings, before, condition, sides);
}

static bool bends_the_way(const node *n, const void *l) {
    return n->target || n->callee || is_loop(n) || n->kind == N_LABEL || n->kind == N_SWITCH ||
           (n->kind == N_DECLARE && variable_shape((lowering *)l, n->variable));
}

static bool is_simple_loop(lowering *l, node *n) {
    bool simple = (n->kind == N_WHILE || n->kind == N_FOR) && n->condition && n->condition->pure;
    for (size_t i = 0; i < n->children.count && simple; i++) simple = !find_node(n->children.at[i], bends_the_way, l);
    return simple;
}

/* Enough turns for any loop that doubles or halves. What a longer one changes has a fault as its value. */
static void run_simple_loop(state *s, node *n) {
    node *start = n->kind == N_FOR ? n->start : NULL, *step = n->kind == N_FOR ? n->step : NULL;
    if (start) run_statement(s, start);
    for (int turn = 0; turn <= MOST_TURNS; turn++) {
        const term *condition = named_term(s, "condition", number_term_of(s, n->condition));
        const binding *before = s->bindings;
        state sides[2] = {*s, *s};
        run_statement(&sides[0], n->body);
        if (step) run_statement(&sides[0], step);
        for (const binding *b = sides[0].bindings; turn == MOST_TURNS && b != before; b = b->older)
            bind_term(&sides[0], b->variable, keep_term(s, (term){.text = "loop_too_long()"}));
        merge(s, sides[0].bindings, before, condition, sides);
        if (!condition->text) break;
    }
}

static void run_statement(state *s, node *n) {
    bool repeats = is_loop(n) || n->kind == N_SWITCH;
    const char *where = is_loop(n) ? "in a loop" : "in a switch";
    if (n->kind == N_IF) {
        run_if(s, n);
    } else if (set_has(s->a->unrolled, n->id)) {
        run_simple_loop(s, n);
    } else if (is_simple_loop(s->a->l, n)) {
        s->a->loop = n;
        forget_assigned(s, n, where);
        s->a->loop = NULL;
    } else if (n->kind == N_DECLARE) {
        run_declaration(s, n);
    } else if (n->type) {
        run_expression(s, n);
    } else if (n->kind != N_DEFINE) {
        if (n->kind == N_LABEL) forget_assigned(s, n->owner->body, "where a goto may skip or repeat that");
        if (n->kind == N_CASE) forget_assigned(s, n->target, where);
        for (size_t i = 0; i < n->children.count; i++) {
            if (repeats) forget_assigned(s, n, where);
            run_statement(s, n->children.at[i]);
        }
        if (repeats) forget_assigned(s, n, where);
    }
}

/* What the statements return; NULL if they run to their end. */
static const term *result_term(state *s, node *const *statements, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        node *n = statements[i];
        const term *result = NULL;
        if (!has_kind(n, N_RETURN)) {
            run_statement(s, n);
        } else if (n->kind == N_RETURN && n->operand) {
            result = term_of(s, n->operand);
        } else if (n->kind == N_BLOCK) {
            result = result_term(s, n->children.at, n->children.count, name);
        } else {
            const term *sides[2] = {NULL, NULL};
            for (size_t k = 0; n->kind == N_IF && k < 2 && ++s->a->calls <= MOST_CALLS; k++) {
                state side = *s;
                node *arm = arm_of(n, !k);
                if (arm) sides[k] = result_term(&side, &arm, 1, name);
                if (!sides[k]) sides[k] = result_term(&side, statements + i + 1, count - i - 1, name);
            }
            result = sides[0] && sides[1]
                         ? combine_terms(s, "(@ ? @ : @)", number_term_of(s, n->condition), sides[0], sides[1])
                         : unknown_term(s, format(s->a->l->p, "'%s', which the host cannot follow", name));
        }
        if (result) return result;
    }
    return NULL;
}

/* Unrolling is dear, so it is done only for the loops that an earlier run found in its way. */
static bool run_kernel(lowering *l, set *unrolled) {
    analysis a = {.l = l, .result_of = result_term, .unrolled = unrolled};
    l->v->arrays.count = l->v->definitions.count = 0;
    const function *kernel = l->v->kernel;
    for (size_t i = 0; i < kernel->parameters.count; i++) fresh_name(&a, kernel->parameters.at[i]->name);
    run_statement(&(state){&a, NULL}, kernel->body);
    return !a.incomplete;
}

void find_sizes(lowering *l) {
    for (; l->surveyed < l->p->reachable.count; l->surveyed++) {
        const node_list *nodes = &l->p->reachable.at[l->surveyed]->nodes;
        for (size_t k = 0; k < nodes->count; k++) {
            const variable *v = nodes->at[k]->op == OP_ADDRESS ? root_variable(nodes->at[k]->operand) : NULL;
            if (v) set_add(l->p, &l->addressed, v->id);
        }
    }
    set unrolled = {0};
    while (!run_kernel(l, &unrolled)) continue;
}
