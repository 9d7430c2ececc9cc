/* Runs the kernel once on terms instead of numbers, into every call and down both arms of every branch. A condition
 * narrows the variables that it compares. A loop forgets all that it assigns, except for a plain counter and what is
 * masked. Memory is not followed: whatever is loaded can be anything. */
#include "frontend/analysis/ranges.h"

#include "frontend/analysis/sites.h"
#include "frontend/clang/constants.h"
#include "frontend/ir/builtins.h"

#include <string.h>

enum { MOST_VARIABLES = 1024, BUDGET = 1 << 23 };

/* Term 0 is anything, so all zeros is an unknown integer or pointer. */
typedef struct {
    unsigned term;
    const object *object; /* of a pointer, whose term is then its offset */
} symbol;

typedef struct {
    symbol *variables; /* NULL where no work-item can be */
    unsigned alive;    /* a term that is nothing if this launch cannot get here */
} state;

typedef struct {
    program *p;
    ranges *out;
    size_t work;
    state now, at_case;
    symbol returned;
    bool has_returned;
} runner;

static symbol evaluate(runner *r, node *n);

static unsigned add_term(runner *r, clpad_term term) {
    PUSH(r->p, r->out->terms, term);
    r->work += 64;
    return (unsigned)r->out->terms.count - 1;
}

static bool is_vector(const node *n) { return n->type && n->type->kind == T_VECTOR; }

/* `t` is NULL for an offset. */
static unsigned make(runner *r, clpad_term_kind kind, const type *t, unsigned a, unsigned b, unsigned c,
                     int64_t number) {
    if (t && (t->kind != T_INTEGER || t->size > 8)) return 0;
    if (t && t->is_bool) return add_term(r, (clpad_term){.kind = TERM_ANY, .bits = 1});
    return add_term(r, (clpad_term){kind, t ? 8 * (unsigned)t->size : 0, !t || t->is_signed, a, b, c, number});
}

static unsigned number(runner *r, int64_t value) { return make(r, TERM_CONSTANT, NULL, 0, 0, 0, value); }

static symbol integer(runner *r, clpad_term_kind kind, const type *t, unsigned a, unsigned b) {
    return (symbol){make(r, kind, t, a, b, 0, 0), NULL};
}

static symbol unknown(runner *r, const type *t) { return t ? integer(r, TERM_ANY, t, 0, 0) : (symbol){0}; }

static symbol moved(runner *r, symbol pointer, unsigned count, int64_t size) {
    if (!pointer.object) return (symbol){0};
    unsigned bytes = make(r, TERM_MULTIPLY, NULL, count, number(r, size), 0, 0);
    return (symbol){make(r, TERM_ADD, NULL, pointer.term, bytes, 0, 0), pointer.object};
}

static bool is_followed(const variable *v) {
    return is_traced(v) ||
           (v && v->type->kind == T_INTEGER && !v->addressed && !v->is_static && v->type->space != __CK_LOCAL);
}

static state copy(runner *r, state s) {
    size_t bytes = r->p->variable_count * sizeof *s.variables;
    r->work += r->p->variable_count;
    if (s.variables) s.variables = memcpy(allocate(r->p, 1, bytes + 1), s.variables, bytes);
    return s;
}

static unsigned if_alive(runner *r, state s, unsigned term) { return make(r, TERM_IF_ANY, NULL, s.alive, term, 0, 0); }

static symbol either(runner *r, state a, symbol x, state b, symbol y) {
    if (!a.variables || !b.variables) return a.variables ? x : y;
    if (x.object != y.object || !x.term || !y.term) return (symbol){0};
    if (x.term == y.term) return x;
    return (symbol){make(r, TERM_EITHER, NULL, if_alive(r, a, x.term), if_alive(r, b, y.term), 0, 0), x.object};
}

/* Uses up `a`. */
static state merge(runner *r, state a, state b) {
    if (!a.variables || !b.variables) return a.variables ? a : b;
    for (unsigned i = 0; i < r->p->variable_count; i++)
        a.variables[i] = either(r, a, a.variables[i], b, b.variables[i]);
    a.alive = make(r, TERM_EITHER, NULL, a.alive, b.alive, 0, 0);
    return a;
}

static void note_access(runner *r, site *s, symbol address) {
    if (!address.object) set_add(r->p, &r->out->unclaimed, s->id);
    if (address.object) PUSH(r->p, r->out->claims, (claim){s, address.object, if_alive(r, r->now, address.term)});
}

static symbol run_address(runner *r, node *n) {
    n = strip_parens(n);
    if (n->kind == N_VARIABLE) return n->variable->object ? (symbol){number(r, 0), n->variable->object} : (symbol){0};
    if (!is_lvalue(n)) return evaluate(r, n), (symbol){0};
    node *outer = enclosing_lvalue(n);
    symbol base = outer ? run_address(r, outer) : evaluate(r, n->base);
    if (n->kind == N_INDEX) return moved(r, base, evaluate(r, n->index).term, (int64_t)n->type->size);
    return n->offset ? moved(r, base, number(r, 1), (int64_t)n->offset) : base;
}

static symbol run_lvalue(runner *r, node *n) {
    n = strip_parens(n);
    if (is_followed(n->variable)) {
        symbol held = r->now.variables[n->variable->id];
        return held.term ? held : unknown(r, n->type);
    }
    symbol address = run_address(r, n);
    if (n->site) note_access(r, n->site, address);
    return unknown(r, n->type);
}

/* Looks through the conversions that keep a local id, or anything smaller. */
static clpad_term unconverted(const runner *r, unsigned index) {
    clpad_term t = r->out->terms.at[index];
    return t.kind == TERM_CONVERT && t.bits >= 32 ? unconverted(r, t.a) : t;
}

/* The k in `id - id % k` or `id - (id & (k - 1))`, by which code finds the start of its warp; or 0. */
static int64_t rounding_of(const runner *r, unsigned minuend, unsigned subtrahend) {
    clpad_term id = unconverted(r, minuend), rest = unconverted(r, subtrahend);
    if (id.kind != TERM_LOCAL_ID || (rest.kind != TERM_AND && rest.kind != TERM_REMAINDER)) return 0;
    clpad_term again = unconverted(r, rest.a), by = r->out->terms.at[rest.b];
    if (again.kind != TERM_LOCAL_ID || again.number != id.number || by.kind != TERM_CONSTANT || by.number < 1 ||
        by.number >= INT32_MAX)
        return 0;
    return rest.kind == TERM_REMAINDER ? by.number : by.number & (by.number + 1) ? 0 : by.number + 1;
}

static symbol run_operator(runner *r, operator_kind op, const type *t, symbol a, symbol b) {
    static const clpad_term_kind terms[] = {[OP_ADD] = TERM_ADD,
                                            [OP_SUBTRACT] = TERM_SUBTRACT,
                                            [OP_MULTIPLY] = TERM_MULTIPLY,
                                            [OP_DIVIDE] = TERM_DIVIDE,
                                            [OP_REMAINDER] = TERM_REMAINDER,
                                            [OP_SHIFT_LEFT] = TERM_SHIFT_LEFT,
                                            [OP_SHIFT_RIGHT] = TERM_SHIFT_RIGHT,
                                            [OP_AND] = TERM_AND,
                                            [OP_OR] = TERM_OR,
                                            [OP_XOR] = TERM_OR};
    if (t && is_pointer(t)) {
        int64_t size = t->element->size ? (int64_t)t->element->size : 1;
        return b.object ? moved(r, b, a.term, size) : moved(r, a, b.term, op == OP_SUBTRACT ? -size : size);
    }
    int64_t rounding = op == OP_SUBTRACT && !a.object && !b.object ? rounding_of(r, a.term, b.term) : 0;
    if (rounding) {
        unsigned by = number(r, rounding);
        return integer(r, TERM_MULTIPLY, t, make(r, TERM_DIVIDE, NULL, a.term, by, 0, 0), by);
    }
    return op <= OP_XOR && !a.object && !b.object ? integer(r, terms[op], t, a.term, b.term) : unknown(r, t);
}

static symbol run_assignment(runner *r, node *n) {
    node *target = strip_parens(n->left);
    symbol value = n->kind == N_ASSIGN ? evaluate(r, n->right) : (symbol){number(r, 1), NULL},
           old = run_lvalue(r, target);
    if (!is_followed(target->variable)) return unknown(r, n->type);
    if (n->op != OP_ASSIGN) {
        /* Only these give the same low bits whichever type they are computed in. */
        operator_kind op = arithmetic_of(n->op);
        bool plain = (op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY) &&
                     (n->kind != N_ASSIGN || n->right->type->kind == T_INTEGER);
        value = plain ? run_operator(r, op, target->type, old, value) : unknown(r, target->type);
    }
    r->now.variables[target->variable->id] = value;
    return n->kind == N_POSTFIX ? old : value;
}

/* Narrows `s` to where low + gap <= high. */
static void assume_order(runner *r, state *s, node *low, unsigned low_term, node *high, unsigned high_term, int gap) {
    s->alive = make(r, TERM_IF_LESS, NULL, low_term, high_term, s->alive, gap);
    for (int side = 0; side < 2; side++) {
        const variable *v = strip(side ? high : low)->variable;
        if (!is_followed(v) || is_pointer(v->type) || !s->variables[v->id].term) continue;
        unsigned *term = &s->variables[v->id].term;
        *term = side ? make(r, TERM_AT_LEAST, NULL, high_term, low_term, *term, gap)
                     : make(r, TERM_AT_MOST, NULL, low_term, high_term, *term, gap);
    }
}

static bool is_comparison(const node *n) {
    return compares(n->op) && n->left->type->kind == T_INTEGER && n->right->type->kind == T_INTEGER;
}

static void split_on_comparison(runner *r, node *n, state arms[2]) {
    bool swapped = n->op == OP_GREATER || n->op == OP_AT_LEAST, strict = n->op == OP_LESS || n->op == OP_GREATER;
    unsigned terms[] = {evaluate(r, n->left).term, evaluate(r, n->right).term}, a = terms[swapped], b = terms[!swapped];
    node *left = swapped ? n->right : n->left, *right = swapped ? n->left : n->right;
    arms[0] = r->now, arms[1] = copy(r, r->now);
    if (!n->pure || !r->now.variables) return;
    if (n->op == OP_EQUAL || n->op == OP_UNEQUAL) {
        state *equal = &arms[n->op == OP_EQUAL], *unequal = &arms[n->op == OP_UNEQUAL];
        assume_order(r, equal, left, a, right, b, 0);
        assume_order(r, equal, right, b, left, a, 0);
        unequal->alive = make(r, TERM_IF_UNEQUAL, NULL, a, b, unequal->alive, 0);
    } else {
        assume_order(r, &arms[1], left, a, right, b, strict);
        assume_order(r, &arms[0], right, b, left, a, !strict);
    }
}

/* Uses up the current state, and gives those in which a condition is false and true. */
static void split(runner *r, node *n, state arms[2]) {
    n = strip_parens(n);
    bool scalar = !is_vector(n);
    if (scalar && n->op == OP_NOT) {
        split(r, n->operand, arms);
        state held = arms[0];
        arms[0] = arms[1], arms[1] = held;
    } else if (scalar && n->kind == N_BINARY && is_choice(n)) {
        int decides = n->op == OP_LOGICAL_OR;
        state first[2];
        split(r, n->left, first);
        r->now = first[!decides];
        split(r, n->right, arms);
        arms[decides] = merge(r, first[decides], arms[decides]);
    } else if (is_comparison(n)) {
        split_on_comparison(r, n, arms);
    } else {
        symbol value = evaluate(r, n);
        arms[0] = r->now, arms[1] = copy(r, r->now);
        if (n->type->kind != T_INTEGER) return;
        unsigned zero = number(r, 0);
        arms[1].alive = make(r, TERM_IF_UNEQUAL, NULL, value.term, zero, arms[1].alive, 0);
        arms[0].alive = make(r, TERM_IF_LESS, NULL, value.term, zero, arms[0].alive, 0);
    }
}

static symbol run_choice(runner *r, node *n) {
    state arms[2];
    symbol values[2] = {{0}, {0}};
    bool is_branch = n->kind == N_IF || (n->kind == N_CONDITIONAL && n->children.count == 3);
    split(r, n->kind == N_BINARY ? n : n->condition, arms);
    for (int taken = 0; taken < 2 && n->kind != N_BINARY; taken++) {
        r->now = arms[taken];
        values[taken] = evaluate(r, is_branch ? arm_of(n, taken) : taken ? NULL : n->right);
        arms[taken] = r->now;
    }
    symbol value = either(r, arms[0], values[0], arms[1], values[1]);
    r->now = merge(r, arms[0], arms[1]);
    return value.term ? value : unknown(r, n->type);
}

static bool assigns(const node *n, const void *v) { return changed_lvalue(n) && changed_lvalue(n)->variable == v; }

/* After `v = x & 31`, which may run any number of times. */
static symbol old_or_masked(runner *r, const node *assignment, const variable *v) {
    const node *value = assignment->op == OP_ASSIGN ? strip(assignment->right) : NULL;
    int64_t mask;
    if (!value || value->kind != N_BINARY || value->op != OP_AND || !constant_value(value->right, &mask) || mask < 0 ||
        !is_followed(v) || is_pointer(v->type))
        return unknown(r, v->type);
    return integer(r, TERM_EITHER, v->type, r->now.variables[v->id].term,
                   make(r, TERM_AND, NULL, 0, number(r, mask), 0, 0));
}

/* `except` is a part of `n` that runs only once, before it. A jump to a case may pass over a declaration. */
static void forget_assigned(runner *r, node *n, const node *except) {
    if (n == except) return;
    const variable *v = changed_lvalue(n) ? changed_lvalue(n)->variable : n->kind == N_DECLARE ? n->variable : NULL;
    if (v) r->now.variables[v->id] = n->kind == N_ASSIGN ? old_or_masked(r, n, v) : unknown(r, v->type);
    r->work++;
    for (size_t i = 0; i < n->children.count; i++) forget_assigned(r, n->children.at[i], except);
}

/* The values that the counter of `for (...; i < bound; i += step)` has when it is tested, or 0. */
static unsigned count_term(runner *r, node *loop, const variable *v, unsigned start) {
    node *test = strip_parens(loop->condition), *step = strip_parens(loop->step);
    if (!test->pure || find_node(loop->body, assigns, v) ||
        (step->kind == N_ASSIGN && (!step->right->pure || step->right->type->kind != T_INTEGER)))
        return 0;
    unsigned by = step->kind == N_ASSIGN ? evaluate(r, step->right).term : number(r, 1);
    if (step->op == OP_DIVIDE || step->op == OP_SHIFT_RIGHT)
        return make(r, TERM_SHRINKING, v->type, start, step->op == OP_DIVIDE ? by : number(r, 1), 0, 0);
    if (step->op == OP_SHIFT_LEFT) by = make(r, TERM_SHIFT_LEFT, v->type, number(r, 1), by, 0, 0);
    bool grows = step->op == OP_MULTIPLY || step->op == OP_SHIFT_LEFT,
         rises = grows || arithmetic_of(step->op) == OP_ADD;
    bool is_bounded =
        rises ? test->op == OP_LESS || test->op == OP_AT_MOST : test->op == OP_GREATER || test->op == OP_AT_LEAST;
    if ((!rises && arithmetic_of(step->op) != OP_SUBTRACT) || !is_comparison(test) || !is_bounded ||
        strip(test->left)->variable != v)
        return 0;
    /* The comparison must see the counter's own value. */
    const type *compared = test->left->type;
    if (v->type->is_signed && !compared->is_signed) {
        if (!rises) return 0;
        start = make(r, TERM_CONVERT, compared, start, 0, 0, 0);
    }
    return make(r,
                grows   ? TERM_GROWING
                : rises ? TERM_RISING
                        : TERM_FALLING,
                v->type, start, by, evaluate(r, test->right).term, 0);
}

static bool breaks_from(const node *n, const void *loop) { return n->kind == N_BREAK && n->target == loop; }

static void run_loop(runner *r, node *n) {
    evaluate(r, n->start);
    node *step = n->condition && n->step ? strip_parens(n->step) : NULL;
    const variable *counter = step && changed_lvalue(step) ? changed_lvalue(step)->variable : NULL;
    unsigned start =
        counter && is_followed(counter) && !is_pointer(counter->type) ? r->now.variables[counter->id].term : 0;
    forget_assigned(r, n, n->start);
    unsigned counted = start ? count_term(r, n, counter, start) : 0;
    if (counted) r->now.variables[counter->id].term = counted;

    state head = copy(r, r->now), arms[2] = {copy(r, head), r->now};
    if (n->condition && n->kind != N_DO) split(r, n->condition, arms);
    r->now = arms[1];
    evaluate(r, n->body);
    r->now = copy(r, head);
    evaluate(r, n->kind == N_DO ? n->condition : n->step);
    /* The twin also ends a loop that is not counted after too many faults. */
    r->now = find_node(n, breaks_from, n) || !counted || n->condition->checked || step->checked ? head : arms[0];
}

static void run_switch(runner *r, node *n) {
    evaluate(r, n->condition);
    forget_assigned(r, n, NULL);
    state outer = r->at_case, head = r->at_case = copy(r, r->now);
    evaluate(r, n->body);
    r->now = head;
    r->at_case = outer;
}

static symbol run_function(runner *r, node *call, const symbol *arguments) {
    const function *f = call->callee;
    runner outer = *r;
    r->now = copy(r, r->now);
    for (size_t i = 0; i < f->parameters.count; i++)
        r->now.variables[f->parameters.at[i]->id] = i < call->children.count ? arguments[i] : (symbol){0};
    r->has_returned = false;
    evaluate(r, f->body);
    symbol result = r->has_returned && !r->now.variables && r->returned.term ? r->returned : unknown(r, call->type);
    outer.work = r->work;
    *r = outer;
    return result;
}

static symbol run_builtin(runner *r, node *n, const symbol *arguments) {
    static const char *const queries[] = {"get_global_id",   "get_local_id",   "get_group_id",
                                          "get_global_size", "get_local_size", "get_num_groups"};
    int64_t dimension;
    for (unsigned i = 0; i < CLPAD_COUNT_OF(queries); i++)
        if (is(n->name, queries[i]) && constant_value(n->children.at[0], &dimension) && (uint64_t)dimension < 3)
            return (symbol){make(r, TERM_GLOBAL_ID + i, n->type, 0, 0, 0, dimension), NULL};
    if (is(n->name, "min") || is(n->name, "max") || is(n->name, "clamp")) {
        symbol first =
            integer(r, is(n->name, "min") ? TERM_MIN : TERM_MAX, n->type, arguments[0].term, arguments[1].term);
        return is(n->name, "clamp") ? integer(r, TERM_MIN, n->type, first.term, arguments[2].term) : first;
    }
    if (is(n->name, "mul24") || is(n->name, "mad24")) {
        unsigned a = integer(r, TERM_24_BITS, n->type, arguments[0].term, 0).term;
        symbol product =
            integer(r, TERM_MULTIPLY, n->type, a, integer(r, TERM_24_BITS, n->type, arguments[1].term, 0).term);
        return is(n->name, "mad24") ? integer(r, TERM_ADD, n->type, product.term, arguments[2].term) : product;
    }
    for (size_t i = 0; i < n->children.count; i++) {
        site *s = n->children.at[i]->site;
        if (!s || s->call != n) continue;
        symbol address = builtin_syncs(n->builtin) || builtin_is(n, B_BLOCK) ? (symbol){0} : arguments[i];
        note_access(r, s,
                    builtin_is(n, B_VECTOR) ? moved(r, address, arguments[i - 1].term, (int64_t)vector_step(s))
                                            : address);
    }
    return unknown(r, n->type);
}

static symbol run_call(runner *r, node *n) {
    symbol *arguments = allocate(r->p, n->children.count + 3, sizeof *arguments);
    for (size_t i = 0; i < n->children.count; i++) arguments[i] = evaluate(r, n->children.at[i]);
    return n->callee ? run_function(r, n, arguments) : run_builtin(r, n, arguments);
}

static void run_return(runner *r, node *n) {
    symbol value = evaluate(r, n->operand);
    value.term = value.term ? if_alive(r, r->now, value.term) : 0;
    state anywhere = {r->now.variables, 0};
    r->returned = r->has_returned ? either(r, anywhere, r->returned, anywhere, value) : value;
    r->has_returned = true;
    r->now.variables = NULL;
}

static symbol evaluate(runner *r, node *n) {
    if (n && n->kind == N_CASE) r->now = copy(r, r->at_case);
    if (!n || n->unevaluated || (!r->now.variables && n->kind != N_BLOCK) || ++r->work > BUDGET) return (symbol){0};
    int64_t constant;
    if (constant_value(n, &constant))
        return (symbol){n->type->is_bool ? number(r, constant) : make(r, TERM_CONSTANT, n->type, 0, 0, 0, constant),
                        NULL};
    if (n->type && is_lvalue(n)) return n->type->kind == T_ARRAY ? run_address(r, n) : run_lvalue(r, n);
    if (n->op == OP_ADDRESS) return run_address(r, n->operand);
    if (n->kind == N_ASSIGN || is_step(n)) return run_assignment(r, n);
    /* With vectors, all operands are evaluated. */
    if (is_choice(n) && !is_vector(n->condition) && !(n->kind == N_BINARY && is_vector(n))) return run_choice(r, n);
    switch (n->kind) {
    case N_PAREN: return evaluate(r, n->operand);
    case N_IMPLICIT:
    case N_CAST: {
        symbol value = evaluate(r, n->operand);
        if (is_pointer(n->type)) return value.object ? value : (symbol){0};
        return integer(r, TERM_CONVERT, n->type, value.object ? 0 : value.term, 0);
    }
    case N_BINARY: {
        symbol a = evaluate(r, n->left), b = evaluate(r, n->right);
        return n->op == OP_COMMA ? b : run_operator(r, n->op, n->type, a, b);
    }
    case N_PREFIX: {
        symbol a = evaluate(r, n->operand);
        return n->op == OP_NEGATE ? integer(r, TERM_SUBTRACT, n->type, number(r, 0), a.term) : unknown(r, n->type);
    }
    case N_CALL: return run_call(r, n);
    case N_DECLARE: {
        r->now.variables[n->variable->id] = (symbol){0};
        symbol value = evaluate(r, n->operand);
        r->now.variables[n->variable->id] = value.term ? value : unknown(r, n->variable->type);
        break;
    }
    case N_WHILE:
    case N_DO:
    case N_FOR: run_loop(r, n); break;
    case N_SWITCH: run_switch(r, n); break;
    case N_RETURN: run_return(r, n); break;
    case N_BREAK:
    case N_CONTINUE: r->now.variables = NULL; break;
    default:
        for (size_t i = 0; i < n->children.count; i++) evaluate(r, n->children.at[i]);
    }
    return unknown(r, n->type);
}

/* Jumps that do not follow the tree, and operands of which only some are evaluated, would need more than this has. */
static bool is_structured(const program *p) {
    for (size_t i = 0; i < p->reachable.count; i++)
        for (size_t k = 0; k < p->reachable.at[i]->nodes.count; k++) {
            const node *n = p->reachable.at[i]->nodes.at[k];
            if (n->kind == N_GOTO || n->kind == N_ASM || is_stray_case(n) || n->kind == N_STATEMENT_VALUE ||
                (n->kind == N_SELECTION && !n->pure))
                return false;
        }
    return p->variable_count <= MOST_VARIABLES;
}

static void find_ranges(program *p, ranges *found) {
    if (!is_structured(p)) return;
    runner r = {.p = p, .out = found, .now.variables = allocate(p, p->variable_count + 1, sizeof(symbol))};
    add_term(&r, (clpad_term){.kind = TERM_ANY});
    for (size_t i = 0; i < p->kernel->parameters.count; i++) {
        const variable *v = p->kernel->parameters.at[i];
        r.now.variables[v->id] = is_pointer(v->type)
                                     ? (symbol){number(&r, 0), p->objects.at[i]}
                                     : (symbol){make(&r, TERM_ARGUMENT, v->type, 0, 0, 0, (int64_t)i), NULL};
    }
    evaluate(&r, p->kernel->body);
    if (r.work > BUDGET) found->claims.count = 0;
}

const ranges *ranges_of(program *p) {
    if (p->ranges) return p->ranges;
    ranges *found = NEW(p, ranges);
    find_ranges(p, found);
    return p->ranges = found;
}

const clpad_term *keep_terms(program *p, const ranges *found, unsigned *indices, size_t *count) {
    for (size_t i = found->terms.count; i--;) {
        clpad_term term = found->terms.at[i];
        if (indices[i]) indices[term.a] = indices[term.b] = indices[term.c] = 1;
    }
    LIST(clpad_term) kept = {0};
    PUSH(p, kept, (clpad_term){.kind = TERM_ANY});
    indices[0] = 0;
    for (size_t i = 1; i < found->terms.count; i++) {
        if (!indices[i]) continue;
        clpad_term t = found->terms.at[i];
        t.a = indices[t.a], t.b = indices[t.b], t.c = indices[t.c];
        indices[i] = (unsigned)kept.count;
        if (t.kind == TERM_ARGUMENT) set_add(p, &p->needs.term_arguments, (size_t)t.number);
        PUSH(p, kept, t);
    }
    *count = kept.count;
    return kept.count > CLPAD_MOST_TERMS ? NULL : kept.at;
}
