/* Writes the statements that carry taints from one expression to the next, and that judge them where they are used. */
#include "checks/flow/memory.h"
#include "checks/flow/places.h"
#include "checks/shadow/plan.h"
#include "frontend/analysis/images.h"
#include "frontend/analysis/sites.h"
#include "frontend/clang/constants.h"
#include "frontend/clang/types.h"
#include "frontend/emit/hooks.h"
#include "frontend/ir/builtins.h"

static void request(program *p) { shadow_of(p)->for_taints = p->needs.private_states = is_on(p, CLPAD_CHECK_flow); }

static json_t *describe(program *p) {
    const flow *all = flow_of(p);
    return clpad_schema_write(
        &clpad_flow_schema, &(clpad_flow_part){all->places.at, all->buffers.at, all->places.count, all->buffers.count});
}

static void define(emitter *e) {
    const flow *all = flow_of(e->p);
    put_switch(e, "FLOWS", all->is_on);
    put_switch(e, "MAPPED", 0);
    put_switch(e, "ALL_SET", 0);
    if (!all->is_on) return;
    put_switch(e, "GRAIN", all->grain);
    put_switch(e, "PASSED", all->most_parameters + 1);
    put_switch(e, "RESULT_CELLS", all->largest_result / all->grain + 1);
}

static void add_parameters(emitter *e) {
    for (size_t i = 0; i < flow_of(e->p)->buffers.count; i++)
        PUT(e, " __CK_MAP_PARAMETERS(__ck_map$id, __ck_first$id)", WITH(id, flow_of(e->p)->buffers.at[i].argument));
}

static const char *mark_reference(emitter *e, const object *o, const char *ref) {
    if (has_map(e->p, o))
        return TEXT(e, "__CK_WITH_MAP($ref, __ck_map$id, __ck_first$id)", WITH(ref, ref), WITH(id, o->id));
    if (o->space != __CK_PRIVATE || !tainted_variable(e->p, o->variable)) return ref;
    return TEXT(e, "__ck_with_states($ref, $states)", WITH(ref, ref), WITH(states, states_in_use(e, o->variable)));
}

/* A struct may be read as another type, so its padding starts as written. */
static void begin_kernel(emitter *e) {
    const shadow *all = shadow_of(e->p);
    if (!flow_of(e->p)->is_on || !all->objects.count) return;
    PUT(e, "__ck_start_taints(__ck, $state);\n", WITH(state, is_on(e->p, CLPAD_CHECK_uninit) ? "~0u" : "0"));
    for (size_t i = 0, padded = 0; i < all->objects.count; i++) {
        const object *o = all->objects.at[i];
        if (!o->element->size || !has_padding(e->p, o->element)) continue;
        PUT(e,
            "${wait}for (uint __ck_at = __ck->item * $step; __ck_at + $step <= $size; __ck_at += __ck->items * $step) "
            "{ ",
            WITH(wait, padded++ ? "" : "__ck_set_out();\n"), WITH(step, o->element->size), WITH(size, size_text(e, o)));
        put_runs(e, o->element, "__ck_at", NULL,
                 format(e->p, "__ck_forgive_cells(__ck, __ck_cell%u, %u, $at, $bytes); ", o->id, o->granule));
        put(e, "}\n");
    }
}

static void put_start(emitter *e, const variable *v) {
    const flow_variable *own = tainted_variable(e->p, v);
    const char *name = variable_taint(e, v);
    if (!own->in_memory) {
        bool is_padded = data_bytes(v->type) < v->type->size; /* a vector of three */
        PUT(e, own->is_unset ? "$name = __CK_ALL_SET ? 0 : ~$padding; " : "$name = 0; ", WITH(name, name),
            WITH(padding, is_padded ? "0xF000u" : "0u"));
        return;
    }
    if (!own->is_unset || has_padding(e->p, v->type))
        PUT(e, "__ck_fill_states($name, 0, $size, 0); ", WITH(name, name), WITH(size, v->type->size));
    if (own->is_unset)
        put_runs(e, v->type, "0", format(e->p, "__ck_fill_states(%s, $at, $bytes, __CK_NEVER_WRITTEN); ", name), NULL);
}

static void put_whole(emitter *e, const variable *v, const char *taint) {
    if (tainted_variable(e->p, v)->in_memory)
        put_initial(e, variable_taint(e, v), 0, v->type, taint);
    else
        PUT(e, "$name = $taint; ", WITH(name, variable_taint(e, v)), WITH(taint, or_zero(taint)));
}

static void put_room(emitter *e, const char *name, const type *t, bool has_states) {
    PUT(e, has_states ? "ushort $name[$cells]; " : "uint $name = 0; ", WITH(name, name),
        WITH(cells, t->size / flow_of(e->p)->grain));
}

static void begin_function(emitter *e) {
    const function *f = e->f;
    for (size_t i = 0; flow_of(e->p)->is_on && i < f->nodes.count; i++) {
        const node *n = f->nodes.at[i];
        if (has_own_taint(e->p, n)) put_room(e, own_taint(e, n), n->type, is_aggregate(n->type));
        if (is_chooser(e->p, n)) PUT(e, "uint __ck_fc$id = 0; ", WITH(id, n->id));
    }
    for (size_t i = 0; i < f->variables.count; i++) {
        const variable *v = f->variables.at[i];
        if (!tainted_variable(e->p, v)) continue;
        put_room(e, variable_taint(e, v), v->type, tainted_variable(e->p, v)->in_memory);
        put_start(e, v);
    }
    for (size_t i = 0; f != e->p->kernel && i < f->parameters.count; i++)
        if (tainted_variable(e->p, f->parameters.at[i]))
            put_whole(
                e, f->parameters.at[i],
                TEXT(e, is_aggregate(f->parameters.at[i]->type) ? "__ck->lent[$i]" : "__ck->passed[$i]", WITH(i, i)));
}

static const char *at_call(emitter *e, const node *call) {
    const char *all = NULL;
    for (size_t i = 0; i < call->callee->parameters.count && i < call->children.count; i++) {
        const variable *v = call->callee->parameters.at[i];
        if (tainted_variable(e->p, v))
            all = TEXT(e, "$others${comma}__ck->$list[$i] = $taint", WITH(others, all ? all : ""),
                       WITH(comma, all ? ", " : ""), WITH(list, is_aggregate(v->type) ? "lent" : "passed"), WITH(i, i),
                       WITH(taint, or_zero(taint_of(e, call->children.at[i]))));
    }
    return all;
}

static bool watches(const program *p, const site *s) {
    return where_is(p, s) || (flow_of(p)->is_on && s->access != A_CONTROL && !s->proved);
}

static void before_access(emitter *e, const site *s, const char *value) {
    (void)value;
    if (!flow_of(e->p)->is_on) return;
    if (s->call)
        put_before_builtin(e, s);
    else
        put_use(e, taint_of_address(e, s->node), s->node, CLPAD_ADDRESS);
}

/* What assembly stores counts as written. */
static void after_access(emitter *e, const site *s, const char *value) {
    (void)value;
    if (!flow_of(e->p)->is_on) return;
    if (s->call)
        put_after_builtin(e, s);
    else if (s->access == A_READ || user_of(s->node)->kind != N_ASM)
        put_flow(e, s->access == A_READ ? s->node : user_of(s->node));
    else
        PUT(e, "if (__ck_ok$id) __ck_deposit(__ck, __ck_r$id, $where, __ck_o$id + $start, $bytes, 0, $bytes, 0, 0); ",
            WITH(id, s->id), WITH(where, where_is(e->p, s)), WITH(start, s->start), WITH(bytes, s->bytes));
}

static void before_group_call(emitter *e, const node *call, const char *const *arguments) {
    if (flow_of(e->p)->is_on && builtin_is(call, B_COPY) && call->children.count > 3) put_copy(e, call, arguments);
}

/* Where an element of a list in braces goes. False unless it and those before it each fill one member. */
static bool find_offset(program *p, const node *n, uint64_t *offset) {
    const type *t = n->parent->type;
    member_list members = members_of(p, t);
    for (size_t i = 0; i <= n->rank; i++) {
        const node *earlier = n->parent->children.at[i];
        const type *slot = t->kind == T_ARRAY ? t->element : i < members.count ? members.at[i].type : NULL;
        if (!slot || earlier->kind == N_DESIGNATED || !earlier->type || earlier->type->kind != slot->kind ||
            earlier->type->size != slot->size)
            return false;
    }
    uint64_t own = t->kind == T_ARRAY ? n->rank * t->element->size : members.at[n->rank].offset;
    *offset += own;
    return own < t->size;
}

static bool is_list(const node *n) { return n->kind == N_INITIALIZERS && n->type; }

/* Braces cannot stand in an expression, so the last value in those of a vector speaks for them. */
static void put_initializer(emitter *e, const node *n) {
    const node *value = n, *top;
    while (is_list(value->parent) && !is_aggregate(value->parent->type) &&
           value->rank + 1 == value->parent->children.count)
        value = value->parent;
    if (is_list(value->parent) && !is_tainted(e->p, value)) return;
    uint64_t offset = 0;
    for (top = value; is_list(top->parent); top = top->parent)
        if (!is_aggregate(top->parent->type) || !find_offset(e->p, top, &offset)) return;
    const node *owner = top->parent;
    if (owner->kind == N_COMPOUND_LITERAL && has_own_taint(e->p, owner))
        put_initial(e, own_taint(e, owner), offset, value->type, taint_of(e, value));
    if (owner->kind != N_DECLARE || owner->initializer != top || !tainted_variable(e->p, owner->variable)) return;
    if (top == value)
        put_whole(e, owner->variable, taint_of(e, value));
    else
        put_initial(e, variable_taint(e, owner->variable), offset, value->type, taint_of(e, value));
}

static bool has_effects(const node *n, const void *unused) {
    (void)unused;
    return !n->pure || (n->site && !n->site->root);
}

/* A choice between two plain values is no branch, but an operation on all three. */
static bool decides_branch(const node *n) {
    const node *user = n->parent;
    if (user->condition != n || !(is_choice(user) || is_loop(user) || user->kind == N_SWITCH)) return false;
    bool decides = !user->type || (is_aggregate(user->type) && !is_discarded(user));
    for (size_t i = 1; i < user->children.count; i++)
        decides |= find_node(user->children.at[i], has_effects, NULL) != NULL;
    return decides && n->type->kind != T_VECTOR;
}

/* In `if (condition) flag = constant;` nothing is decided once the flag has that value. */
static void put_branch(emitter *e, const node *condition) {
    const node *user = condition->parent, *only = user->kind == N_IF && !user->otherwise ? user->then : NULL;
    while (only && only->kind == N_BLOCK && only->children.count == 1) only = only->children.at[0];
    const variable *flag = only && only->op == OP_ASSIGN ? changed_lvalue(only)->variable : NULL;
    int64_t constant;
    if (flag && !changed_lvalue(only)->site && !flag->type->is_volatile && constant_value(only->right, &constant))
        PUT(e, "if ($flag != (__CK_TYPE($flag))${constant}ul) ", WITH(flag, flag->name),
            WITH(constant, (uint64_t)constant));
    PUT(e, "__ck_use(__ck, $taint, $place); ", WITH(taint, or_zero(taint_of(e, condition))),
        WITH(place, place_of_use(e->p, condition, CLPAD_BRANCH)));
}

static void put_choice(emitter *e, const node *n, const char *value) {
    PUT(e, "__ck_fc$id = ", WITH(id, n->id));
    if (n->type->kind != T_VECTOR) PUT(e, "$value ? __CK_ALL_BITS : 0", WITH(value, value));
    /* A vector chooses by the highest bit of each lane, but for && and ||. */
    for (unsigned i = 0; n->type->kind == T_VECTOR && i < n->type->count; i++)
        PUT(e,
            n->parent->kind == N_BINARY ? "$or($lane ? __ck_bits_of($i, 1, $lanes) : 0)"
                                        : "$or($lane >> $top & 1 ? __ck_bits_of($i, 1, $lanes) : 0)",
            WITH(or, i ? " | " : ""), WITH(lane, format(e->p, "%s.s%x", value, i)),
            WITH(top, 8 * n->type->element->size - 1), WITH(i, i), WITH(lanes, lanes_in(n->type)));
    put(e, "; ");
}

/* What the parent does with the value of `n`. */
static void put_consequences(emitter *e, const node *n, const char *value) {
    const node *user = n->parent;
    if (is_chooser(e->p, n)) put_choice(e, n, value);
    if (is_tainted(e->p, n) && decides_branch(n)) put_branch(e, n);
    if (user->builtin && !is_aggregate(n->type) && (is_image_access(user) || is(user->name, "printf")))
        put_use(e, taint_of(e, n), n,
                user->type->kind == T_VOID || is(user->name, "printf") ? CLPAD_OUTPUT : CLPAD_ADDRESS);
    if (user->kind == N_RETURN && flow_of(e->p)->results[e->f->id]) {
        if (is_aggregate(n->type))
            put_initial(e, "(__private ushort *)__ck->results", 0, n->type, taint_of(e, n));
        else
            PUT(e, "__ck->result = $taint; ", WITH(taint, or_zero(taint_of(e, n))));
    }
    if (user->kind == N_DECLARE || is_list(user)) put_initializer(e, n);
}

static void before_node(emitter *e, const node *n) {
    for (size_t i = 0; n->kind == N_DECLARATIONS && n->parent->kind == N_BLOCK && i < n->children.count; i++)
        if (tainted_variable(e->p, n->children.at[i]->variable)) put_start(e, n->children.at[i]->variable);
    if (n->kind == N_COMPOUND_LITERAL && has_own_taint(e->p, n))
        PUT(e, "__ck_fill_states($own, 0, $size, 0); ", WITH(own, own_taint(e, n)), WITH(size, n->type->size));
}

static void after_node(emitter *e, const node *n, const char *value) {
    if (!flow_of(e->p)->is_on || !n->type || is_list(n) || n->kind == N_DESIGNATED || n->type->kind == T_ARRAY ||
        n->type->kind == T_OPAQUE)
        return;
    const node *changed = changed_lvalue(n);
    if (changed ? !changed->site : !n->site && is_loaded(e->p, n)) put_flow(e, n);
    if (n->callee && has_own_taint(e->p, n)) {
        if (is_aggregate(n->type))
            put_initial(e, own_taint(e, n), 0, n->type, "(__private ushort *)__ck->results");
        else
            PUT(e, "$own = __ck->result; ", WITH(own, own_taint(e, n)));
    }
    if (n->type->kind != T_VOID && !(is_pointer(n->type) && is_null_pointer(n))) put_consequences(e, n, value);
}

const check_hooks flow_hooks = {.request = request,
                                .plan = plan_flow,
                                .describe = describe,
                                .watches = watches,
                                .define = define,
                                .add_parameters = add_parameters,
                                .mark_reference = mark_reference,
                                .begin_kernel = begin_kernel,
                                .begin_function = begin_function,
                                .before_access = before_access,
                                .after_access = after_access,
                                .before_group_call = before_group_call,
                                .before_node = before_node,
                                .after_node = after_node,
                                .at_call = at_call};
