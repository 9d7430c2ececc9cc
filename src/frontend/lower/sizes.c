/* Makes the formulas from which the host works out each array's lengths. The kernel is run symbolically, statement by
 * statement: an integer variable holds either a formula over the arguments and the NDRange, or the reason why the host
 * cannot know it. Branches merge into conditional expressions, a simple loop is a row of branches, and small
 * functions are run likewise. */
#include "frontend/lower/model.h"

#include "frontend/ir/builtins.h"
#include "library/plan/formula.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_CALLS = 4096, MOST_TURNS = 64, LONGEST_FORMULA = 120 };

typedef struct term {
    const char *text;     /* NULL if there is an obstacle */
    const char *obstacle; /* completes "it depends on" */
    const struct term *parts[3];
    const node *loop;       /* that the obstacle would go with, if it were run turn by turn */
    const char *definition; /* the manifest's line that gives meaning to `text`, if that is a name */
} term;

typedef struct {
    lowering *l;
    map names, uses, defined;
    const node *loop; /* whose assignments are being forgotten, if it is simple */
    set *unrolled;    /* the loops that a size has been found to need */
    bool incomplete;  /* this run found another */
    unsigned calls;
} analysis;

/* What each variable holds, newest first. NULL stands for an argument as it came. */
typedef struct binding {
    const variable *variable;
    const term *value;
    const struct binding *older;
} binding;

typedef struct {
    analysis *a;
    const binding *bindings;
} state;

static const term *value_of(state *s, node *n);

static const term *keep(state *s, term t) {
    term *kept = NEW(s->a->l->p, term);
    *kept = t;
    return kept;
}

static const term *unknown(state *s, const char *obstacle) { return keep(s, (term){.obstacle = obstacle}); }

static const term *named(state *s, const char *wanted, const term *t);

/* Puts the parts, in order, for the '@' of the pattern. */
static const term *combine(state *s, const char *pattern, const term *a, const term *b, const term *c) {
    term t = {.parts = {a, b, c}};
    for (size_t i = 0; i < 3 && t.parts[i]; i++)
        if (!t.parts[i]->text) return t.parts[i];
    clpad_text text = {0};
    for (size_t next = 0; *pattern; pattern++) {
        if (*pattern == '@' && next < 3 && t.parts[next])
            clpad_text_puts(&text, t.parts[next++]->text);
        else
            clpad_text_append(&text, pattern, 1);
    }
    t.text = keep_text(s->a->l->p, &text);
    return strlen(t.text) > LONGEST_FORMULA ? named(s, "part", keep(s, t)) : keep(s, t);
}

static const char *type_name(const type *t) {
    return t->is_bool ? "bool" : clpad_integer_name((clpad_integer){(uint8_t)t->size, t->is_signed});
}

static const term *cast(state *s, const type *to, const term *t) {
    return combine(s, format(s->a->l->p, "(%s)@", type_name(to)), t, NULL, NULL);
}

static const term *number(state *s, const type *t, int64_t value) {
    program *p = s->a->l->p;
    const char *name = type_name(t);
    if (is(name, "int") && value >= 0) return keep(s, (term){.text = format(p, "%" PRId64, value)});
    return keep(s, (term){.text = format(p, "(%s)%" PRIu64, name, (uint64_t)value)});
}

static const char *fresh_name(analysis *a, const char *wanted) {
    program *p = a->l->p;
    if (!clpad_is_name(wanted)) wanted = "value";
    const char *name = wanted;
    unsigned **uses = (unsigned **)map_slot(p, &a->uses, wanted, strlen(wanted));
    if (!*uses) *uses = NEW(p, unsigned);
    while (has_name(&a->names, name)) name = format(p, "%s_%u", wanted, ++**uses + 1);
    *map_slot(p, &a->names, name, strlen(name)) = a;
    return name;
}

/* A name keeps a formula from growing with each use. */
static const term *named(state *s, const char *wanted, const term *t) {
    if (!t->text || t->definition) return t;
    const char *name = fresh_name(s->a, wanted);
    return keep(s, (term){.text = name, .parts = {t}, .definition = format(s->a->l->p, "let %s = %s", name, t->text)});
}

static void bind(state *s, const variable *v, const term *value) {
    binding *b = NEW(s->a->l->p, binding);
    *b = (binding){v, named(s, v->name, value), s->bindings};
    s->bindings = b;
}

static const term *bound_value(const state *s, const variable *v) {
    for (const binding *b = s->bindings; b; b = b->older)
        if (b->variable == v) return b->value;
    return NULL;
}

static const term *input(state *s, const variable *v, const type *t, uint64_t offset) {
    lowering *l = s->a->l;
    size_t index = 0;
    while (l->v->kernel->parameters.at[index] != v) index++;
    const char *key = format(l->p, "%s %zu %" PRIu64, type_name(t), index, offset);
    const term *known = map_get(&s->a->names, key, strlen(key));
    if (known) return known;
    bool whole = v->type->kind == T_INTEGER && clpad_is_name(v->name);
    const char *name = whole ? v->name : fresh_name(s->a, format(l->p, "%s_at_%" PRIu64, v->name, offset));
    known = keep(s, (term){.text = name, .definition = format(l->p, "input %s %s", name, key)});
    *map_slot(l->p, &s->a->names, key, strlen(key)) = (void *)known;
    return known;
}

static const term *read_variable(state *s, const variable *v, const type *t, uint64_t offset) {
    program *p = s->a->l->p;
    if (set_has(&s->a->l->addressed, v->id)) return unknown(s, format(p, "'%s', whose address is taken", v->name));
    const term *value = bound_value(s, v);
    if (value) return value;
    if (v->is_parameter && v->owner == s->a->l->v->kernel) return input(s, v, t, offset);
    int64_t initial;
    if (v->type->space == __CK_CONSTANT && t == v->type && initial_value(v, &initial)) return number(s, t, initial);
    return unknown(s, format(p, "memory ('%s')", v->name));
}

static int lane_index(const char *name) {
    static const char letters[] = "xyzwrgba", digits[] = "0123456789abcdef";
    if (!name[1] && strchr(letters, *name)) return (int)(strchr(letters, *name) - letters) % 4;
    const char *digit = (*name | ' ') == 's' && name[1] && !name[2] ? strchr(digits, name[1] | ' ') : NULL;
    return digit ? (int)(digit - digits) : -1;
}

/* A member or lane of an argument is as good as an argument. */
static const term *read_lvalue(state *s, node *n) {
    uint64_t offset = 0;
    node *at = n;
    for (; !at->arrow && (at->kind == N_MEMBER || (at->kind == N_LANES && lane_index(at->name) >= 0));
         at = strip(at->base))
        offset += at->kind == N_MEMBER ? at->offset : (uint64_t)lane_index(at->name) * at->type->size;
    if (at->kind == N_VARIABLE) return read_variable(s, at->variable, n->type, offset);
    return unknown(s, format(s->a->l->p, "memory ('%s')", text_of(s->a->l->p, n)));
}

static const term *length_of(state *s, const shape *level) {
    const dimension *d = level->dimension;
    if (!d) return keep(s, (term){.text = format(s->a->l->p, "%" PRIu64, level->type->count)});
    if (!d->name) return value_of(s, d->size);
    const term *length = map_get(&s->a->defined, &d, sizeof d);
    return length ? length : unknown(s, "the size of a parameter");
}

static const term *measure(state *s, const shape *level) {
    const term *bytes = keep(s, (term){.text = format(s->a->l->p, "(ulong)%" PRIu64, flat_element(level)->size)});
    for (; is_flat(level); level = level->inner) bytes = combine(s, "(@ * @)", bytes, length_of(s, level), NULL);
    return bytes;
}

static const term *run_function(state *s, node *const *statements, size_t count, const char *name);

static const term *call_function(state *s, node *n) {
    program *p = s->a->l->p;
    if (++s->a->calls > MOST_CALLS) return unknown(s, "too many calls");
    state inner = {s->a, NULL};
    for (size_t i = 0; i < n->children.count && i < n->callee->parameters.count; i++) {
        const variable *v = n->callee->parameters.at[i];
        bind(&inner, v,
             v->type->kind == T_INTEGER ? value_of(s, n->children.at[i])
                                        : unknown(s, format(p, "'%s', which is no integer", v->name)));
    }
    const term *result = run_function(&inner, &n->callee->body, 1, n->name);
    return named(s, n->name, result ? result : unknown(s, format(p, "'%s', which may not return", n->name)));
}

static const term *call_builtin(state *s, node *n) {
    program *p = s->a->l->p;
    const char *name = is(n->name, "get_enqueued_local_size") ? "get_local_size" : n->name;
    if (is(name, "get_group_id")) return unknown(s, "the work-group (get_group_id)");
    if (clpad_starts_with(name, "get_") && strstr(name, "_id"))
        return unknown(s, format(p, "the work-item (%s)", name));
    if (clpad_starts_with(name, "atom") || clpad_starts_with(name, "vload"))
        return unknown(s, format(p, "memory (%s)", name));
    const term *arguments[3] = {0};
    for (size_t i = 0; i < n->children.count && i < 3; i++) arguments[i] = value_of(s, n->children.at[i]);
    if (clpad_starts_with(name, "convert_") && strstr(name, "_sat"))
        name = format(p, "convert_%s_sat", type_name(n->type));
    else if (clpad_starts_with(name, "convert_") || clpad_starts_with(name, "as_"))
        return cast(s, n->type, arguments[0]);
    if (clpad_formula_arity(name) != (int)n->children.count)
        return unknown(s, format(p, "'%s', which the host cannot work out", n->name));
    static const char *const lists[] = {"()", "(@)", "(@, @)", "(@, @, @)"};
    return combine(s, format(p, "%s%s", name, lists[n->children.count]), arguments[0], arguments[1], arguments[2]);
}

static const term *convert(state *s, node *n) {
    node *from = n->operand;
    int64_t constant;
    if (from->type->kind != T_INTEGER && constant_value(n, &constant)) return number(s, n->type, constant);
    const term *value = value_of(s, from);
    /* The evaluator converts the operands of operators and of NDRange queries by itself. */
    bool implied = n->kind == N_IMPLICIT &&
                   (n->parent->kind == N_BINARY || (n->parent->builtin && clpad_starts_with(n->parent->name, "get_")));
    return !value->text || implied || is(type_name(from->type), type_name(n->type)) ? value : cast(s, n->type, value);
}

static const term *value_of(state *s, node *n) {
    lowering *l = s->a->l;

    int64_t constant;
    if (!n->type || n->type->kind != T_INTEGER)
        return unknown(s, format(l->p, "'%s', which is no integer", text_of(l->p, n)));
    switch (n->kind) {
    case N_CONSTANT:
        if (measured_shape(l, n) && token_is(l->u, token_from(l->u, n->begin), "sizeof"))
            return measure(s, measured_shape(l, n));
        if (constant_value(n, &constant)) return number(s, n->type, constant);
        break;
    case N_PAREN: return value_of(s, n->operand);
    case N_IMPLICIT:
    case N_CAST: return convert(s, n);
    case N_VARIABLE:
    case N_MEMBER:
    case N_LANES:
    case N_INDEX: return read_lvalue(s, n);
    case N_CALL: return n->callee ? call_function(s, n) : call_builtin(s, n);
    case N_PREFIX:
        if (n->op == OP_DEREFERENCE) return read_lvalue(s, n);
        if (is_step(n)) break;
        return combine(s, format(l->p, "(%s@)", operator_text(n->op)), value_of(s, n->operand), NULL, NULL);
    case N_BINARY:
        if (n->op == OP_COMMA) break;
        return combine(s, format(l->p, "(@ %s @)", operator_text(n->op)), value_of(s, n->left), value_of(s, n->right),
                       NULL);
    case N_CONDITIONAL:
        return combine(s, "(@ ? @ : @)", value_of(s, n->condition), value_of(s, n->otherwise ? n->then : n->left),
                       value_of(s, n->otherwise ? n->otherwise : n->right));
    default: break;
    }
    return unknown(s, format(l->p, "'%s', which the host cannot work out", text_of(l->p, n)));
}

static void forget_assigned(state *s, node *n, const char *where) {
    const variable *v = changed_lvalue(n) ? root_variable(changed_lvalue(n)) : NULL;
    if (v && !n->unevaluated && v->type->kind != T_ARRAY)
        bind(s, v,
             keep(s, (term){.obstacle = format(s->a->l->p, "'%s', which changes %s (line %u)", v->name, where,
                                               place_of(n).line),
                            .loop = s->a->loop}));
    for (size_t i = 0; i < n->children.count; i++) forget_assigned(s, n->children.at[i], where);
}

static bool is_plain_integer(const variable *v) {
    return v->type->kind == T_INTEGER && !v->is_static && v->type->space != __CK_LOCAL;
}

static void run_expression(state *s, node *n) {
    n = strip_parens(n);
    if (n->op == OP_COMMA) {
        run_expression(s, n->left);
        run_expression(s, n->right);
        return;
    }
    const variable *v = changed_lvalue(n) ? changed_lvalue(n)->variable : NULL;
    if (!v || !is_plain_integer(v)) {
        forget_assigned(s, n, "in a way that the host cannot follow");
        return;
    }
    const term *value = is_step(n) ? keep(s, (term){.text = "1"}) : value_of(s, n->right);
    if (n->op != OP_ASSIGN) {
        const char *pattern = format(s->a->l->p, "(@ %s @)", operator_text(arithmetic_of(n->op)));
        value = cast(s, v->type, combine(s, pattern, value_of(s, n->left), value, NULL));
    }
    if (!is_step(n)) forget_assigned(s, n->right, "within an expression");
    bind(s, v, value);
}

/* Lists what a term needs, each name after those that it is made from. */
static void define(analysis *a, const term *t) {
    if (!t || map_get(&a->defined, &t, sizeof t)) return;
    *map_slot(a->l->p, &a->defined, &t, sizeof t) = a;
    for (size_t i = 0; i < 3; i++) define(a, t->parts[i]);
    if (t->definition) PUSH(a->l->p, a->l->v->definitions, t->definition);
}

static void declare_array(state *s, node *n, const shape *whole) {
    lowering *l = s->a->l;
    const char *name = n->variable->name, *lengths = "";
    if (n->initializer) reject(l, n->begin, "'%s' has a run-time size, so it cannot have an initializer", name);
    if (n->variable->is_static)
        reject(l, n->begin, "'%s' has a run-time size, so it must be local or private, and not static", name);
    for (const shape *level = whole; level && is_flat(level); level = level->inner) {
        const term *length = length_of(s, level);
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
        lengths = format(l->p, "%s[%s]", lengths, length->text);
    }
    add_array(l, n->variable, flat_element(whole), lengths);
}

static void run_declaration(state *s, node *n) {
    lowering *l = s->a->l;
    variable *v = n->variable;
    const shape *whole = variable_shape(l, v);
    for (const shape *level = whole; level; level = level->inner)
        if (level->dimension)
            *map_slot(l->p, &s->a->defined, &level->dimension, sizeof level->dimension) =
                (void *)value_of(s, level->dimension->size);
    if (is_flat(whole) && n->owner == l->v->kernel) declare_array(s, n, whole);
    const term *value = is_plain_integer(v) && n->initializer ? value_of(s, n->initializer) : NULL;
    if (n->initializer) forget_assigned(s, n->initializer, "within an expression");
    if (is_plain_integer(v)) bind(s, v, value ? value : unknown(s, format(l->p, "'%s', which may be unset", v->name)));
}

static void run_statement(state *s, node *n);

static void merge(state *s, const binding *changes, const binding *before, const term *condition, state sides[2]) {
    set done = {0};
    for (const binding *b = changes; b != before; b = b->older) {
        const variable *v = b->variable;
        if (!set_add(s->a->l->p, &done, v->id)) continue;
        bind(s, v,
             v->type->kind != T_INTEGER ? unknown(s, format(s->a->l->p, "'%s', which changes", v->name))
                                        : combine(s, "(@ ? @ : @)", condition, read_variable(&sides[0], v, v->type, 0),
                                                  read_variable(&sides[1], v, v->type, 0)));
    }
}

static void run_if(state *s, node *n) {
    const term *condition = named(s, "condition", value_of(s, n->condition));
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
        const term *condition = named(s, "condition", value_of(s, n->condition));
        const binding *before = s->bindings;
        state sides[2] = {*s, *s};
        run_statement(&sides[0], n->body);
        if (step) run_statement(&sides[0], step);
        for (const binding *b = sides[0].bindings; turn == MOST_TURNS && b != before; b = b->older)
            bind(&sides[0], b->variable, keep(s, (term){.text = "loop_too_long()"}));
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
static const term *run_function(state *s, node *const *statements, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        node *n = statements[i];
        const term *result = NULL;
        if (!has_kind(n, N_RETURN)) {
            run_statement(s, n);
        } else if (n->kind == N_RETURN && n->operand) {
            result = value_of(s, n->operand);
        } else if (n->kind == N_BLOCK) {
            result = run_function(s, n->children.at, n->children.count, name);
        } else {
            const term *sides[2] = {NULL, NULL};
            for (size_t k = 0; n->kind == N_IF && k < 2 && ++s->a->calls <= MOST_CALLS; k++) {
                state side = *s;
                node *arm = arm_of(n, !k);
                if (arm) sides[k] = run_function(&side, &arm, 1, name);
                if (!sides[k]) sides[k] = run_function(&side, statements + i + 1, count - i - 1, name);
            }
            result = sides[0] && sides[1] ? combine(s, "(@ ? @ : @)", value_of(s, n->condition), sides[0], sides[1])
                                          : unknown(s, format(s->a->l->p, "'%s', which the host cannot follow", name));
        }
        if (result) return result;
    }
    return NULL;
}

/* Unrolling is dear, so it is done only for the loops that an earlier run found in its way. */
static bool run_kernel(lowering *l, set *unrolled) {
    analysis a = {.l = l, .unrolled = unrolled};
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
