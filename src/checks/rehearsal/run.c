/* Each work-item runs alone, from start to end. Where a condition is unknown it takes both ways: one is put aside while
 * the other runs, and they meet again with what they agree on. A loop whose turns cannot be counted runs once, with
 * all that it assigns unknown. So every access that can be made is seen, and perhaps more. */
#include "checks/rehearsal/run.h"

#include "checks/rehearsal/numbers.h"
#include "checks/rehearsal/stores.h"
#include "checks/rehearsal/touches.h"
#include "checks/shadow/plan.h"
#include "frontend/analysis/hazards.h"
#include "frontend/analysis/objects.h"
#include "frontend/analysis/sites.h"
#include "frontend/analysis/uniformity.h"
#include "frontend/clang/constants.h"
#include "frontend/ir/builtins.h"

enum { BUDGET = 1 << 25, MOST_IDLE_TURNS = 64, MOST_CELLS = 1 << 20, MOST_ARGUMENTS = 64, LOCAL_FENCE = 1 };

/* A way through the present function that has been put aside. */
typedef struct {
    bool is_taken;
    number *variables, result;
    unsigned clock;
    uint64_t mark, private_mark;
} way;

typedef enum { F_OTHER, F_ID, F_SIZE, F_LINEAR_ID, F_MIN, F_MAX, F_CLAMP, F_MUL24, F_MAD24 } formula;

/* Nothing recurses, so one of these serves a node. */
typedef struct {
    bool is_local; /* its site may touch local memory */
    bool is_unset; /* likewise a variable that was declared without a value */
    bool matters;  /* anything in it may do either, or may come to a barrier */
    bool is_constant, is_tested, has_tests;
    int64_t constant;
    hazard hazard;
    formula formula;
    way out, other; /* a break or a return, and a continue; or an arm's end, and the start of the next */
} role;

typedef struct {
    program *p;
    const group_shape *shape;
    role *roles;
    size_t *first_cells; /* by object */
    touches *touches;
    stores *stores;
    object **stand_ins; /* by id, for those variables that have no object */
    bool may_split;
    LIST(uint64_t) script; /* the first work-item's barriers and clocks */
    size_t work;
    bool has_failed, operands_hold, variables_hold;
    uint64_t arguments;

    unsigned item, id[3], clock, ways_aside;
    size_t line; /* in the script */
    bool is_alive;
    number *variables;
} stage;

static const type int_type = {.kind = T_INTEGER, .size = 4, .is_signed = true};

static number evaluate(stage *s, const node *n);

static number fail(stage *s) {
    s->has_failed = true;
    return (number){0};
}

static bool is_followed(const variable *v) {
    return v && (v->type->kind == T_INTEGER || is_pointer(v->type)) && v->owner && !v->addressed && !v->is_static &&
           (!v->type->space || v->type->space == __CK_PRIVATE);
}

static void follow_script(stage *s, uint64_t cue) {
    if (!s->item) PUSH(s->p, s->script, cue);
    if (s->line == s->script.count || s->script.at[s->line++] != cue) fail(s);
}

/* The work-item goes on as it is. */
static void put_aside(stage *s, way *w, const function *f, number result) {
    if (!s->is_alive) return;
    if (!w->variables) w->variables = allocate(s->p, f->variables.count + 1, sizeof(number));
    for (size_t i = 0; i < f->variables.count; i++) {
        number own = s->variables[f->variables.at[i]->id];
        w->variables[i] = w->is_taken ? either_of(w->variables[i], own) : own;
    }
    s->work += f->variables.count / 4;
    w->result = w->is_taken ? either_of(w->result, result) : result;
    if (w->is_taken) join_clocks(s->touches, w->clock, s->clock);
    if (w->is_taken) return;
    w->is_taken = true, w->clock = s->clock, s->ways_aside++;
    w->mark = mark_writes(s->touches), w->private_mark = mark_stores(s->stores);
}

static void jump(stage *s, way *w, const function *f, number result) {
    put_aside(s, w, f, result);
    s->is_alive = false;
}

static void meet(stage *s, const way *w, const function *f) {
    if (!w->is_taken) return;
    expire_writes(s->touches, w->mark, s->clock);
    expire_stores(s->stores, w->private_mark);
    if (w->clock != s->clock) {
        follow_script(s, 0);
        join_clocks(s->touches, ++s->clock, w->clock);
        if (s->is_alive) join_clocks(s->touches, s->clock, s->clock - 1);
    }
    for (size_t i = 0; i < f->variables.count; i++) {
        number *own = &s->variables[f->variables.at[i]->id];
        *own = s->is_alive ? either_of(*own, w->variables[i]) : w->variables[i];
    }
    s->is_alive = true;
}

static void take_up(stage *s, way *w, const function *f) {
    meet(s, w, f);
    s->ways_aside -= w->is_taken;
    w->is_taken = false;
}

static unsigned ways_of(const site *at, run r) {
    static const unsigned ways[] = {[A_READ] = TOUCH_READS | TOUCH_NEEDS_VALUE,
                                    [A_WRITE] = TOUCH_WRITES,
                                    [A_UPDATE] = TOUCH_WRITES | TOUCH_NEEDS_VALUE,
                                    [A_ATOMIC_READ] = TOUCH_IS_ATOMIC | TOUCH_NEEDS_VALUE,
                                    [A_ATOMIC_WRITE] = TOUCH_IS_ATOMIC,
                                    [A_ATOMIC_UPDATE] = TOUCH_IS_ATOMIC | TOUCH_NEEDS_VALUE};
    return r.kind == RUN_PADDING ? 0 : ways[at->access];
}

static uint64_t size_of(const stage *s, const object *o) { return o->is_argument ? s->shape->values[o->id] : o->size; }

static void touch(stage *s, const site *at, number address) {
    const object *o = address.object;
    if (!s->is_alive || !s->roles[at->node->id].is_local || (o && o->space != __CK_LOCAL)) return;
    uint64_t offset = (uint64_t)address.bits, align = at->pointer ? at->align : 1;
    s->arguments |= address.arguments;
    if (!o || !address.is_known || address.bits < 0 || offset + at->start + at->bytes > size_of(s, o) ||
        offset % align || o->align < align) {
        fail(s);
        return;
    }
    if (!shadow_of(s->p)->by_site[at->id].is_shadowed) return;
    for (const run *r = at->runs.at; r < at->runs.at + at->runs.count; r++) {
        uint64_t first = offset + r->offset, end = first + r->length;
        if (!o->granule || (first | end) % o->granule || end > size_of(s, o)) fail(s);
        for (; !s->has_failed && ways_of(at, *r) && first < end; first += o->granule, s->work++)
            if (!note_touch(s->touches, s->item, s->clock, s->first_cells[o->id] + first / o->granule, ways_of(at, *r)))
                fail(s);
    }
}

static bool is_unset(const stage *s, const variable *v) { return v && set_has(&s->p->needs.unset, v->id); }

static void touch_private(stage *s, number address, clpad_access access, uint64_t bytes) {
    const variable *v = address.object && !address.object->is_argument ? address.object->variable : NULL;
    if (!s->is_alive || (address.object && !is_unset(s, v))) return;
    uint64_t offset = (uint64_t)address.bits;
    bool is_placed = v && address.is_known && address.bits >= 0 && offset + bytes <= v->type->size;
    s->arguments |= address.arguments;
    s->work += (is_placed || !v ? bytes : v->type->size) / 8;
    if (access != A_WRITE)
        s->variables_hold &= v && is_stored(s->stores, v, is_placed ? offset : 0, is_placed ? bytes : v->type->size);
    else if (is_placed)
        note_store(s->stores, v, offset, bytes);
}

/* The fourth lane of a vector of three is neither read nor written. */
static void touch_unset(stage *s, const node *n, number address, clpad_access access) {
    unsigned lanes[MOST_LANES] = {0};
    const type *t = n->type, *vector = n->kind == N_LANES ? list_lanes(n, lanes) : NULL;
    if (!vector) touch_private(s, address, access, t->kind == T_VECTOR ? t->count * t->element->size : t->size);
    for (uint64_t i = 0; vector && i < (t->kind == T_VECTOR ? t->count : 1); i++)
        touch_private(s, advanced(address, known(lanes[i]), &int_type, (int64_t)vector->element->size), access,
                      vector->element->size);
}

static number run_address(stage *s, const node *n) {
    n = strip_parens(n);
    if (n->kind == N_VARIABLE) {
        /* A parameter's own object, if it has one, is a private copy. */
        const object *o = n->variable->object ? n->variable->object : s->stand_ins[n->variable->id];
        return o ? (number){.is_known = true, .object = o} : (number){0};
    }
    if (!is_lvalue(n)) return evaluate(s, n), (number){0};
    const node *outer = enclosing_lvalue(n);
    number base = outer ? run_address(s, outer) : evaluate(s, n->base);
    if (n->kind == N_INDEX) return advanced(base, evaluate(s, n->index), n->index->type, (int64_t)n->type->size);
    return advanced(base, known(1), &int_type, (int64_t)n->offset);
}

static number run_lvalue(stage *s, const node *n, clpad_access access) {
    bool watches = s->roles[n->id].is_unset;
    number address = watches || !is_followed(n->variable) ? run_address(s, n) : (number){0};
    if (watches) touch_unset(s, n, address, access);
    if (n->site && !n->site->call) touch(s, n->site, address);
    return is_followed(n->variable) ? s->variables[n->variable->id] : (number){0};
}

static number run_change(stage *s, const node *n) {
    const node *target = changed_lvalue(n);
    number value = n->kind == N_ASSIGN ? evaluate(s, n->right) : known(1),
           old = run_lvalue(s, target, n->op == OP_ASSIGN ? A_WRITE : A_UPDATE);
    if (!is_followed(target->variable)) return (number){0};
    if (n->op != OP_ASSIGN)
        value =
            computed(arithmetic_of(n->op), old, target->type, value, n->kind == N_ASSIGN ? n->right->type : &int_type);
    value = s->variables[target->variable->id] = as_type(value, target->type);
    return n->kind == N_POSTFIX ? old : value;
}

/* 0 or 1, or unknown. */
static number run_condition(stage *s, const node *n, number *value) {
    *value = evaluate(s, n);
    if (!value->is_known || value->object) return (number){0};
    s->arguments |= value->arguments;
    return known(value->bits != 0);
}

static number run_arm(stage *s, const node *n, bool taken, number condition) {
    if (n->kind == N_IF || (n->kind == N_CONDITIONAL && n->children.count == 3)) return evaluate(s, arm_of(n, taken));
    if (n->kind == N_CONDITIONAL) return taken ? condition : evaluate(s, n->right);
    if (taken == (n->op == OP_LOGICAL_OR)) return known(taken);
    return computed(OP_UNEQUAL, evaluate(s, n->right), n->right->type, known(0), &int_type);
}

static number run_choice(stage *s, const node *n) {
    role *own = &s->roles[n->id];
    number value, choice = run_condition(s, n->condition, &value);
    if (choice.is_known) return as_type(run_arm(s, n, choice.bits, value), n->type);
    put_aside(s, &own->other, n->owner, value);
    number first = run_arm(s, n, true, value);
    jump(s, &own->out, n->owner, first);
    take_up(s, &own->other, n->owner);
    number second = run_arm(s, n, false, value);
    take_up(s, &own->out, n->owner);
    return as_type(either_of(first, second), n->type);
}

static void forget_assigned(stage *s, const node *n) {
    if (!n) return;
    const variable *v = changed_lvalue(n) ? changed_lvalue(n)->variable : n->kind == N_DECLARE ? n->variable : NULL;
    /* A pointer that is only moved stays in its object. */
    if (v) s->variables[v->id] = (number){.object = n->op && n->op != OP_ASSIGN ? s->variables[v->id].object : NULL};
    s->work++;
    for (size_t i = 0; i < n->children.count; i++) forget_assigned(s, n->children.at[i]);
}

static void run_turn(stage *s, const node *loop) {
    evaluate(s, loop->body);
    take_up(s, &s->roles[loop->id].other, loop->owner);
    evaluate(s, loop->step);
}

/* From just after a test. One turn's end may share an interval with the start of the next. */
static void run_any_turns(stage *s, const node *loop) {
    put_aside(s, &s->roles[loop->id].out, loop->owner, (number){0});
    forget_assigned(s, loop->body), forget_assigned(s, loop->step), forget_assigned(s, loop->condition);
    unsigned start = s->clock;
    run_turn(s, loop);
    evaluate(s, loop->condition);
    if (s->is_alive) join_clocks(s->touches, start, s->clock);
}

static void run_loop(stage *s, const node *n) {
    role *own = &s->roles[n->id];
    evaluate(s, n->start);
    if (n->kind == N_DO) run_turn(s, n);
    bool is_endless = !n->condition || n->condition->foldable;
    for (size_t turns = 0; s->is_alive && !s->has_failed; turns++) {
        number value, goes_on = n->condition ? run_condition(s, n->condition, &value) : known(1);
        if (!s->is_alive || (goes_on.is_known && !goes_on.bits)) break;
        bool is_idle =
            !own->matters && turns >= (n->checked && !(own->has_tests && s->operands_hold) ? 0 : MOST_IDLE_TURNS);
        if (!goes_on.is_known || is_idle || (is_endless && own->out.is_taken)) {
            run_any_turns(s, n);
            break;
        }
        run_turn(s, n);
    }
    take_up(s, &own->out, n->owner);
}

/* Any case may be the one, or none. */
static void run_switch(stage *s, const node *n) {
    role *own = &s->roles[n->id];
    evaluate(s, n->condition);
    jump(s, &own->other, n->owner, (number){0});
    evaluate(s, n->body);
    take_up(s, &own->other, n->owner);
    take_up(s, &own->out, n->owner);
}

static number run_function(stage *s, const function *f) {
    way *returns = &s->roles[f->body->id].out;
    for (size_t i = 0; i < f->variables.count; i++)
        if (!f->variables.at[i]->is_parameter) s->variables[f->variables.at[i]->id] = (number){0};
    evaluate(s, f->body);
    number result = returns->is_taken && !s->is_alive ? returns->result : (number){0};
    take_up(s, returns, f);
    return as_type(result, f->result);
}

static number chosen(operator_kind op, number a, number b, const type *t) {
    number is_first = computed(op, a, t, b, t);
    if (!is_first.is_known) return is_first;
    return (number){true, is_first.bits ? a.bits : b.bits, NULL, is_first.arguments};
}

static number product_of_24_bits(number a, number b, const type *t) {
    int64_t low = t->is_signed ? -(1 << 23) : 0, high = low + (1 << 24);
    if (a.bits < low || a.bits >= high || b.bits < low || b.bits >= high) return (number){0};
    return computed(OP_MULTIPLY, a, t, b, t);
}

static number run_formula(const stage *s, const node *n, const number *given) {
    formula f = s->roles[n->id].formula;
    const type *t = n->type;
    switch (f) {
    case F_ID:
    case F_SIZE:
        if (!given[0].is_known || (uint64_t)given[0].bits > 2) return (number){0};
        return (number){true, f == F_ID ? s->id[given[0].bits] : (int64_t)s->shape->size[given[0].bits], NULL,
                        given[0].arguments};
    case F_LINEAR_ID: return known(s->item);
    case F_MIN: return chosen(OP_LESS, given[0], given[1], t);
    case F_MAX: return chosen(OP_GREATER, given[0], given[1], t);
    case F_CLAMP: return chosen(OP_LESS, chosen(OP_GREATER, given[0], given[1], t), given[2], t);
    case F_MUL24: return product_of_24_bits(given[0], given[1], t);
    case F_MAD24: return computed(OP_ADD, product_of_24_bits(given[0], given[1], t), t, given[2], t);
    default: return (number){0};
    }
}

/* While a way is aside, some may not come here, unless the group is known to stay together. */
static void run_barrier(stage *s, const node *n, number flags) {
    if (!flags.is_known || (s->may_split && s->ways_aside)) fail(s);
    s->arguments |= flags.arguments;
    follow_script(s, (uint64_t)n->id << 32 | (uint32_t)flags.bits);
    s->clock += flags.bits & LOCAL_FENCE;
}

static number run_call(stage *s, const node *n) {
    number given[MOST_ARGUMENTS] = {{0}};
    for (size_t i = 0; i < n->children.count; i++) given[i] = evaluate(s, n->children.at[i]);
    if (!s->is_alive) return (number){0};
    for (size_t i = 0; n->callee && i < n->callee->parameters.count; i++) {
        const variable *v = n->callee->parameters.at[i];
        s->variables[v->id] = i < n->children.count ? as_type(given[i], v->type) : (number){0};
    }
    if (n->callee && n->callee->body->syncs_group) follow_script(s, (uint64_t)n->id << 32);
    if (n->callee) return run_function(s, n->callee);
    for (size_t i = 0; i < n->children.count; i++) {
        const site *at = n->children.at[i]->site;
        if (!at || at->call != n) continue;
        number address = i && builtin_is(n, B_VECTOR)
                             ? advanced(given[i], given[i - 1], n->children.at[i - 1]->type, (int64_t)vector_step(at))
                             : given[i];
        touch(s, at, address);
        if (s->roles[at->node->id].is_unset) touch_private(s, address, at->access, at->bytes);
    }
    if (builtin_is(n, B_BARRIER) && n->children.count) run_barrier(s, n, given[0]);
    return as_type(run_formula(s, n, given), n->type);
}

static number run_prefix(stage *s, const node *n) {
    number value = evaluate(s, n->operand);
    const type *t = n->operand->type;
    switch (n->op) {
    case OP_PLUS: return value;
    case OP_NEGATE: return computed(OP_SUBTRACT, known(0), &int_type, value, t);
    case OP_COMPLEMENT: return computed(OP_XOR, known(-1), &int_type, value, t);
    case OP_NOT: return computed(OP_EQUAL, known(0), &int_type, value, t);
    default: return (number){0};
    }
}

/* A way out of the kernel stays aside for good. */
static void run_return(stage *s, const node *n) {
    number result = evaluate(s, n->operand);
    if (n->owner == s->p->kernel)
        s->ways_aside++, s->is_alive = false;
    else
        jump(s, &s->roles[n->owner->body->id].out, n->owner, result);
}

static number run_statement(stage *s, const node *n) {
    switch (n->kind) {
    case N_DECLARE:
        if (is_unset(s, n->variable)) forget_stores(s->stores, n->variable), s->work += n->variable->type->size / 64;
        s->variables[n->variable->id] = (number){0};
        s->variables[n->variable->id] = as_type(evaluate(s, n->initializer), n->variable->type);
        break;
    case N_SWITCH: run_switch(s, n); break;
    case N_RETURN: run_return(s, n); break;
    case N_BREAK: jump(s, &s->roles[n->target->id].out, n->owner, (number){0}); break;
    case N_CONTINUE: jump(s, &s->roles[n->target->id].other, n->owner, (number){0}); break;
    default:
        for (size_t i = 0; i < n->children.count; i++) evaluate(s, n->children.at[i]);
    }
    return (number){0};
}

static number run_node(stage *s, const node *n) {
    switch (n->kind) {
    case N_PAREN: return evaluate(s, n->operand);
    case N_IMPLICIT:
    case N_CAST: return as_type(evaluate(s, n->operand), n->type);
    case N_CALL: return run_call(s, n);
    default: break;
    }
    if (changed_lvalue(n)) return run_change(s, n);
    if (n->op == OP_ADDRESS) return run_address(s, n->operand);
    if (n->type && is_lvalue(n)) return n->type->kind == T_ARRAY ? run_address(s, n) : run_lvalue(s, n, A_READ);
    /* With vectors, all operands are evaluated. */
    if (is_choice(n) && n->condition->type->kind != T_VECTOR &&
        !(n->kind == N_BINARY && n->type && n->type->kind == T_VECTOR))
        return run_choice(s, n);
    if (is_loop(n)) return run_loop(s, n), (number){0};
    if (n->kind == N_PREFIX) return as_type(run_prefix(s, n), n->type);
    if (n->kind != N_BINARY) return run_statement(s, n);
    number a = evaluate(s, n->left), b = evaluate(s, n->right);
    return n->op == OP_COMMA ? b : as_type(computed(n->op, a, n->left->type, b, n->right->type), n->type);
}

static number evaluate(stage *s, const node *n) {
    if (!n || n->unevaluated || s->has_failed) return (number){0};
    if (n->kind == N_CASE) meet(s, &s->roles[n->target->id].other, n->owner);
    if (!s->is_alive && !(n->kind == N_BLOCK && n->has_label)) return (number){0};
    if (++s->work > BUDGET) return fail(s);
    const role *own = &s->roles[n->id];
    number value = own->is_constant ? known(own->constant) : run_node(s, n);
    if (!own->is_tested) return value;
    s->operands_hold &=
        value.is_known && own->hazard.kind != CLPAD_CONVERSION && !is_harmful(&own->hazard, (uint64_t)value.bits);
    s->arguments |= value.arguments;
    return value;
}

static formula formula_of(const node *n) {
    static const char *const names[] = {[F_ID] = "get_local_id",
                                        [F_SIZE] = "get_local_size",
                                        [F_LINEAR_ID] = "get_local_linear_id",
                                        [F_MIN] = "min",
                                        [F_MAX] = "max",
                                        [F_CLAMP] = "clamp",
                                        [F_MUL24] = "mul24",
                                        [F_MAD24] = "mad24"};
    static const size_t counts[] = {0, 1, 1, 0, 2, 2, 3, 2, 3};
    for (formula f = F_ID; n->builtin && n->type->kind == T_INTEGER && f <= F_MAD24; f++)
        if (is(n->name, names[f]) && n->children.count == counts[f]) return f;
    return F_OTHER;
}

static bool may_touch_unset(const stage *s, const node *n) {
    if (!n->site) return n->type && is_lvalue(n) && is_unset(s, root_variable(n));
    bool may = false;
    FOR_MEMBERS(target, &n->site->aliases)
    may |= target != TARGET_UNKNOWN && is_unset(s, target_object(s->p, target)->variable);
    return may;
}

static void cast_role(stage *s, const node *n) {
    role *own = &s->roles[n->id];
    own->is_local = n->site && may_touch_local(s->p, n->site);
    own->is_unset = may_touch_unset(s, n);
    own->matters = n->syncs || own->is_local || own->is_unset || (n->callee && s->roles[n->callee->body->id].matters);
    own->has_tests = n->callee && s->roles[n->callee->body->id].has_tests;
    for (size_t i = 0; i < n->children.count; i++) {
        const role *part = &s->roles[n->children.at[i]->id];
        own->matters |= part->matters;
        own->has_tests |= part->is_tested || part->has_tests;
    }
    own->is_constant = constant_value(n, &own->constant);
    own->constant = as_type(known(own->constant), n->type).bits;
    own->is_tested = set_has(&s->p->needs.operands, n->id) && find_hazard(s->p, n, &own->hazard);
    own->formula = formula_of(n);
    s->operands_hold &= !(n->foldable && own->has_tests);
}

static void set_stage(stage *s) {
    program *p = s->p;
    size_t cells = 0;
    for (size_t i = 0; i < p->objects.count && cells <= MOST_CELLS; i++) {
        const object *o = p->objects.at[i];
        s->first_cells[i] = cells;
        if (o->granule) cells += size_of(s, o) / o->granule;
    }
    if (cells > MOST_CELLS) fail(s);
    s->touches = start_touches(p, s->has_failed ? 0 : cells);
    for (size_t i = 0; i < p->reachable.count; i++) {
        const function *f = p->reachable.at[i];
        s->may_split |= uniformity_of(p, f)->may_split;
        for (size_t k = 0; k < f->variables.count; k++) {
            variable *v = f->variables.at[k];
            if (is_unset(s, v))
                *(s->stand_ins[v->id] = NEW(p, object)) = (object){.space = __CK_PRIVATE, .variable = v};
        }
        for (size_t k = 0; k < f->nodes.count; k++) cast_role(s, f->nodes.at[k]);
    }
}

static void run_item(stage *s) {
    const function *kernel = s->p->kernel;
    const uint64_t *size = s->shape->size;
    s->id[0] = s->item % size[0], s->id[1] = s->item / size[0] % size[1], s->id[2] = s->item / size[0] / size[1];
    s->clock = 1, s->line = s->ways_aside = 0, s->is_alive = true;
    for (size_t i = 0; i < kernel->parameters.count; i++) {
        const variable *v = kernel->parameters.at[i];
        number value = {0};
        if (is_pointer(v->type))
            value = (number){.is_known = v->type->element->space == __CK_LOCAL, .object = s->p->objects.at[i]};
        else if (i < CLPAD_REHEARSED_ARGUMENTS && s->shape->told >> i & 1)
            value = (number){true, (int64_t)s->shape->values[i], NULL, UINT64_C(1) << i};
        s->variables[v->id] = as_type(value, v->type);
    }
    run_function(s, kernel);
    expire_writes(s->touches, 0, s->clock);
    expire_stores(s->stores, 0);
    if (s->line != s->script.count) fail(s);
}

clpad_rehearsal rehearse(program *p, const group_shape *shape) {
    stage s = {.p = p,
               .shape = shape,
               .roles = allocate(p, p->node_count + 1, sizeof(role)),
               .first_cells = allocate(p, p->objects.count + 1, sizeof(size_t)),
               .variables = allocate(p, p->variable_count + 1, sizeof(number)),
               .stores = start_stores(p),
               .stand_ins = allocate(p, p->variable_count + 1, sizeof(object *)),
               .operands_hold = !p->needs.always_runs,
               .variables_hold = !set_is_empty(&p->needs.unset)};
    set_stage(&s);
    for (; !s.has_failed && s.item < shape->size[0] * shape->size[1] * shape->size[2]; s.item++) run_item(&s);
    bool is_clean = !s.has_failed && (s.variables_hold || !p->needs.shadows_carry) && are_touches_sound(s.touches);
    return (clpad_rehearsal){is_clean, is_clean && s.operands_hold, is_clean && s.variables_hold, s.arguments};
}

static bool is_known_form(const node *n) {
    if (n->kind == N_GOTO || n->kind == N_ASM || n->kind == N_STATEMENT_VALUE || is_stray_case(n)) return false;
    if (n->kind == N_SELECTION) return n->pure;
    return n->kind != N_CALL ||
           (n->children.count <= MOST_ARGUMENTS && (builtin_is(n, B_BARRIER) || !builtin_syncs(n->builtin)) &&
            !builtin_is(n, B_SUB_GROUP_BARRIER) && !builtin_is(n, B_BLOCK) && !builtin_is(n, B_ARRAY) &&
            !builtin_is(n, B_GROUP_MEMORY));
}

bool can_be_rehearsed(const program *p) {
    for (size_t i = 0; i < p->reachable.count; i++)
        for (size_t k = 0; k < p->reachable.at[i]->nodes.count; k++)
            if (!is_known_form(p->reachable.at[i]->nodes.at[k])) return false;
    return !p->recalls;
}
