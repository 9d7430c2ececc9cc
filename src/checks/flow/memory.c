#include "checks/flow/memory.h"

#include "checks/flow/places.h"
#include "checks/shadow/plan.h"
#include "frontend/analysis/objects.h"
#include "frontend/analysis/runs.h"
#include "frontend/analysis/sites.h"
#include "frontend/clang/constants.h"
#include "frontend/clang/types.h"
#include "frontend/ir/builtins.h"

#include <string.h>

/* Where an access goes, as the first arguments of memory.cl's functions; and its runs, if it is to no struct. */
typedef struct {
    const char *arguments;
    run_list runs;
    uint64_t size; /* of the value */
    const node *node;
} target;

void put_use(emitter *e, const char *taint, const node *n, clpad_role role) {
    if (taint) PUT(e, "__ck_use(__ck, $taint, $place); ", WITH(taint, taint), WITH(place, place_of_use(e->p, n, role)));
}

bool has_padding(program *p, const type *t) {
    run_list runs = {0};
    list_runs(p, t, &runs);
    return runs.count > 1 || (runs.count && runs.at[0].kind != RUN_DATA);
}

static void put_run(emitter *e, const char *template, const char *at, uint64_t offset, uint64_t bytes) {
    if (template && bytes)
        PUT(e, template, WITH(at, TEXT(e, "$at + $offset", WITH(at, at), WITH(offset, offset))), WITH(bytes, bytes));
}

/* What only some of a union's members cover counts as padding. */
void put_runs(emitter *e, const type *t, const char *at, const char *data, const char *padding) {
    if (!has_padding(e->p, t)) {
        put_run(e, data, at, 0, t->size);
    } else if (t->kind == T_ARRAY) {
        hole counter = WITH(counter, TEXT(e, "__ck_fi$depth", WITH(depth, strlen(at))));
        PUT(e, "for (uint $counter = 0; $counter < $size; $counter += $step) { ", counter, WITH(size, t->size),
            WITH(step, t->element->size));
        put_runs(e, t->element, TEXT(e, "$at + $counter", WITH(at, at), counter), data, padding);
        put(e, "} ");
    } else if (t->kind == T_RECORD && !t->is_union) {
        member_list members = members_of(e->p, t);
        for (size_t i = 0; i < members.count; i++) {
            uint64_t end = members.at[i].offset + members.at[i].type->size;
            put_runs(e, members.at[i].type, TEXT(e, "$at + $offset", WITH(at, at), WITH(offset, members.at[i].offset)),
                     data, padding);
            put_run(e, padding, at, end, (i + 1 < members.count ? members.at[i + 1].offset : t->size) - end);
        }
    } else {
        run_list runs = {0};
        list_runs(e->p, t, &runs);
        for (const run *r = runs.at; r < runs.at + runs.count; r++)
            put_run(e, r->kind == RUN_DATA ? data : padding, at, r->offset, r->length);
    }
}

static run_list runs_of(program *p, const node *n) {
    run_list runs = {0};
    if (n->kind != N_LANES) {
        PUSH(p, runs, (run){RUN_DATA, 0, 0, data_bytes(n->type)});
        return runs;
    }
    unsigned lanes[MOST_LANES] = {0};
    const type *vector = list_lanes(n, lanes);
    uint64_t width = vector->element->size;
    for (uint64_t i = 0; i * width < data_bytes(n->type); i++)
        if (lanes[i] < vector->count) PUSH(p, runs, (run){RUN_DATA, lanes[i] * width, i * width, width});
    return runs;
}

static const char *site_arguments(emitter *e, const site *s) {
    return TEXT(e, "__ck, __ck_r$id, $where, __ck_o$id", WITH(id, s->id), WITH(where, where_is(e->p, s)));
}

static const char *state_arguments(emitter *e, const char *states, uint64_t offset) {
    return TEXT(e, "__ck, __ck_with_states(__CK_NOTHING(__CK_NO_OBJECT), $states), __CK_IN_PRIVATE, $offset",
                WITH(states, states), WITH(offset, offset));
}

const char *states_in_use(emitter *e, const variable *v) {
    static const char *const conditions[] = {[FROM_VARIABLES] = "!__CK_ALL_SET",
                                             [FROM_GROUP] = "!__CK_LIGHT",
                                             [FROM_BUFFERS] = "__CK_MAPPED && !__CK_LIGHT"};
    return TEXT(e, "($condition ? $states : 0)", WITH(condition, conditions[flow_of(e->p)->variables[v->id].source]),
                WITH(states, variable_taint(e, v)));
}

static target target_of_lvalue(emitter *e, const node *n) {
    uint64_t offset = 0;
    for (const node *part = n; !n->site && part; part = enclosing_lvalue(part)) {
        int64_t index;
        offset += part->kind == N_INDEX && constant_value(part->index, &index) ? (uint64_t)index * part->type->size
                                                                               : part->offset;
    }
    return (target){n->site ? site_arguments(e, n->site)
                            : state_arguments(e, states_in_use(e, root_variable(n)), offset),
                    runs_of(e->p, n), n->type->size, n};
}

static target target_of_argument(emitter *e, const site *s) {
    target t = {site_arguments(e, s), .size = s->bytes, s->node};
    uint64_t bytes = builtin_is(s->call, B_VECTOR) ? s->bytes : data_bytes(s->type);
    if (builtin_is(s->call, B_VECTOR) && describe_vector_access(s->call->name).lanes == 3) t.size = s->bytes / 3 * 4;
    PUSH(e->p, t.runs, (run){RUN_DATA, 0, 0, bytes < s->bytes ? bytes : s->bytes});
    return t;
}

static const char *origin_text(emitter *e, const node *n) {
    bool is_contended = n->site && shadow_of(e->p)->by_site[n->site->id].deferred;
    return TEXT(e, is_contended ? "__CK_UNLESS_OUT_OF_STEP($place)" : "$place", WITH(place, place_of_read(e->p, n)));
}

static const char *fetch(emitter *e, target t) {
    const char *all = NULL;
    for (const run *r = t.runs.at; r < t.runs.at + t.runs.count; r++)
        all = join(e, all,
                   TEXT(e, "__ck_fetch($target + $offset, $bytes, $at, $size, $place)", WITH(target, t.arguments),
                        WITH(offset, r->offset), WITH(bytes, r->length), WITH(at, r->value_offset), WITH(size, t.size),
                        WITH(place, origin_text(e, t.node))));
    return or_zero(all);
}

static unsigned place_of_store(emitter *e, const node *n) {
    return n && n->site && where_is(e->p, n->site) & __CK_IN_BUFFER ? place_of_use(e->p, n, CLPAD_STORE) : 0;
}

static void put_deposit(emitter *e, target t, const char *taint) {
    for (const run *r = t.runs.at; r < t.runs.at + t.runs.count; r++)
        PUT(e, "__ck_deposit($target + $offset, $bytes, $at, $size, $taint, $place); ", WITH(target, t.arguments),
            WITH(offset, r->offset), WITH(bytes, r->length), WITH(at, r->value_offset), WITH(size, t.size),
            WITH(taint, or_zero(taint)), WITH(place, place_of_store(e, t.node)));
}

void put_initial(emitter *e, const char *states, uint64_t offset, const type *t, const char *taint) {
    if (is_aggregate(t))
        PUT(e, "__ck_copy_states($states + $at, $from, $bytes); ", WITH(states, states),
            WITH(at, offset / flow_of(e->p)->grain), WITH(from, or_zero(taint)), WITH(bytes, t->size));
    else
        PUT(e, "__ck_deposit($target, $bytes, 0, $size, $taint, 0); ", WITH(target, state_arguments(e, states, offset)),
            WITH(bytes, data_bytes(t)), WITH(size, t->size), WITH(taint, or_zero(taint)));
}

/* The padding after a member is written with it, so that a buffer of structs can be whole. */
static uint64_t padding_after(program *p, const node *n) {
    if (n->kind != N_MEMBER) return 0;
    const type *record = n->arrow ? n->base->type->element : n->base->type;
    member_list members = members_of(p, record);
    uint64_t end = n->offset + n->type->size, next = record->size;
    for (size_t i = 0; i < members.count; i++)
        if (members.at[i].offset + members.at[i].type->size > end && members.at[i].offset < next)
            next = members.at[i].offset > end ? members.at[i].offset : end;
    return next - end;
}

static void put_padding(emitter *e, const node *n, target t) {
    uint64_t data = n->kind == N_LANES ? n->type->size : data_bytes(n->type),
             bytes = n->type->size - data + padding_after(e->p, n);
    if (bytes && n->site && where_is(e->p, n->site) & __CK_IN_BUFFER)
        PUT(e,
            "__CK_IF_MAPPED(if (__ck_r$id.map && __ck_o$id + $end <= __ck_r$id.size) __ck_deposit($target + $at, "
            "$bytes, 0, $bytes, 0, 0);) ",
            WITH(id, n->site->id), WITH(end, data + bytes), WITH(target, t.arguments), WITH(at, data),
            WITH(bytes, bytes));
}

static void put_struct_flow(emitter *e, const node *n, const node *lvalue) {
    target t = target_of_lvalue(e, lvalue);
    if (n == lvalue) {
        put_runs(e, n->type, "0",
                 format(e->p, "__ck_fetch_states(%s, $at, $bytes, %s, %s); ", t.arguments, own_taint(e, n),
                        origin_text(e, n)),
                 NULL);
        return;
    }
    PUT(e, "{ const __private ushort *__ck_fs = $states; ", WITH(states, or_zero(taint_of(e, n->right))));
    put_runs(
        e, n->type, "0",
        format(e->p, "__ck_deposit_states(%s, $at, $bytes, __ck_fs, %u); ", t.arguments, place_of_store(e, lvalue)),
        format(e->p, "__ck_deposit_states(%s, $at, $bytes, 0, 0); ", t.arguments));
    put(e, "} ");
    put_padding(e, lvalue, t);
}

static const char *old_taint(emitter *e, const node *lvalue) {
    const flow_variable *v = lvalue->site ? NULL : tainted_variable(e->p, root_variable(lvalue));
    if (lvalue->site ? !where_is(e->p, lvalue->site) : !v) return NULL;
    if (!v || v->in_memory) return fetch(e, target_of_lvalue(e, lvalue));
    const char *taint = lanes_from(e, lvalue, variable_taint(e, root_variable(lvalue)));
    return v->is_unset ? TEXT(e, "__ck_originate(__ck->log, __ck->who, $taint, $place, __CK_NO_OBJECT, 0, 0, 0)",
                              WITH(taint, taint), WITH(place, place_of_read(e->p, lvalue)))
                       : taint;
}

static void put_new_taint(emitter *e, const node *lvalue, const char *taint) {
    const flow_variable *v = lvalue->site ? NULL : tainted_variable(e->p, root_variable(lvalue));
    if (lvalue->site ? !where_is(e->p, lvalue->site) : !v) return;
    if (v && !v->in_memory) {
        const char *name = variable_taint(e, root_variable(lvalue));
        PUT(e, "$name = $taint; ", WITH(name, name), WITH(taint, or_zero(with_lanes(e, lvalue, name, taint))));
        return;
    }
    target t = target_of_lvalue(e, lvalue);
    put_deposit(e, t, taint);
    put_padding(e, lvalue, t);
}

/* The value of `x++` has the new value's taint, which is the old one's but for being spread. */
static void put_scalar_flow(emitter *e, const node *n, const node *lvalue) {
    const char *taint = n == lvalue          ? old_taint(e, n)
                        : n->op == OP_ASSIGN ? taint_of(e, n->right)
                                             : taint_of_update(e, n, old_taint(e, lvalue));
    bool keeps = has_own_taint(e->p, n);
    if (keeps) PUT(e, "$own = $taint; ", WITH(own, own_taint(e, n)), WITH(taint, or_zero(taint)));
    if (n != lvalue) put_new_taint(e, lvalue, keeps ? own_taint(e, n) : NULL);
}

static void put_clearing(emitter *e, const node *n) {
    if (!has_own_taint(e->p, n)) return;
    PUT(e, is_aggregate(n->type) ? "__ck_fill_states($own, 0, $size, 0); " : "$own = 0; ", WITH(own, own_taint(e, n)),
        WITH(size, n->type->size));
}

void put_flow(emitter *e, const node *n) {
    const node *lvalue = changed_lvalue(n) ? changed_lvalue(n) : n;
    if (n == lvalue && !has_own_taint(e->p, n)) return;
    bool is_kept =
        lvalue->site ? where_is(e->p, lvalue->site) != 0 : tainted_variable(e->p, root_variable(lvalue)) != NULL;
    if (lvalue->site || is_aggregate(n->type)) put_clearing(e, n);
    if (lvalue->site) PUT(e, "if (__ck_ok$id) { ", WITH(id, lvalue->site->id));
    if (!is_aggregate(n->type))
        put_scalar_flow(e, n, lvalue);
    else if (is_kept)
        put_struct_flow(e, n, lvalue);
    if (lvalue->site) put(e, "} ");
}

static bool is_atomic(const site *s) { return s->call->builtin->access >= A_ATOMIC_READ; }

static void put_result(emitter *e, const site *s, target t) {
    const char *taint = fetch(e, t);
    if (builtin_is(s->call, B_VECTOR) && describe_vector_access(s->call->name).converts)
        taint = spread(e, taint, lanes_in(s->call->type));
    PUT(e, "$own = $taint; ", WITH(own, own_taint(e, s->call)), WITH(taint, taint));
}

/* One element of a lane's share of a block, which is one lane of its value. */
static void put_block_element(emitter *e, const site *s) {
    const node *call = s->call;
    hole where = WITH(where, TEXT(e, "$target, $bytes, __ck_k * $bytes, $size", WITH(target, site_arguments(e, s)),
                                  WITH(bytes, s->bytes), WITH(size, s->bytes * block_length(call))));
    if (s->access == A_WRITE)
        PUT(e, "__ck_deposit($where, $taint, $use); ", where, WITH(taint, or_zero(taint_of(e, call->children.at[1]))),
            WITH(use, place_of_store(e, s->node)));
    else if (has_own_taint(e->p, call))
        PUT(e, "$own = __ck_join($own, __ck_fetch($where, $origin)); ", WITH(own, own_taint(e, call)), where,
            WITH(origin, origin_text(e, s->node)));
}

/* An atomic is entered before it is made, so that whoever sees its value finds that written. */
void put_before_builtin(emitter *e, const site *s) {
    const node *call = s->call;
    put_use(e, taint_of(e, s->node), call, CLPAD_ADDRESS);
    if (builtin_is(call, B_VECTOR)) put_use(e, taint_of(e, call->children.at[s->node->rank - 1]), call, CLPAD_ADDRESS);
    if (builtin_is(call, B_BLOCK) && has_own_taint(e->p, call)) put(e, "if (!__ck_k) ");
    if (!s->node->rank || builtin_is(call, B_VECTOR)) put_clearing(e, call);
    if (is_atomic(s) && !s->node->rank) put_use(e, taint_of_arguments(e, call, s->type), call, CLPAD_ATOMIC);
    if (!is_atomic(s) || s->access == A_ATOMIC_READ || !where_is(e->p, s)) return;
    target t = target_of_argument(e, s);
    PUT(e, "if (__ck_ok$id) { ", WITH(id, s->id));
    if (call->builtin->access == A_ATOMIC_UPDATE)
        put_use(e, fetch(e, t), call, CLPAD_ATOMIC);
    else if (s->access == A_ATOMIC_UPDATE && has_own_taint(e->p, call))
        put_result(e, s, t);
    put_deposit(e, t, NULL);
    put(e, "} ");
}

void put_after_builtin(emitter *e, const site *s) {
    const node *call = s->call;
    if (!where_is(e->p, s)) return;
    target t = target_of_argument(e, s);
    PUT(e, "if (__ck_ok$id) { ", WITH(id, s->id));
    if (builtin_is(call, B_BLOCK)) {
        put_block_element(e, s);
    } else if ((s->access == A_READ || s->access == A_ATOMIC_READ) && has_own_taint(e->p, call)) {
        put_result(e, s, t);
    } else if (s->access == A_WRITE) {
        const node *data = call->children.at[0];
        const char *taint = !builtin_is(call, B_VECTOR) ? taint_of_arguments(e, call, s->type)
                            : describe_vector_access(call->name).converts
                                ? spread(e, taint_of(e, data), lanes_in(data->type))
                                : taint_of(e, data);
        PUT(e, "uint __ck_fd = $taint; ", WITH(taint, or_zero(taint)));
        put_deposit(e, t, "__ck_fd");
    }
    put(e, "} ");
}

/* A cell of the local side is the unit. What a dropped copy should have filled counts as written. */
void put_copy(emitter *e, const node *call, const char *const *arguments) {
    const site *to = call->children.at[0]->site, *from = call->children.at[1]->site;
    for (size_t i = 0; i + 1 < call->children.count; i++)
        put_use(e, taint_of(e, call->children.at[i]), call, CLPAD_ADDRESS);
    if (!to || !from || !((where_is(e->p, to) | where_is(e->p, from)) & __CK_IN_GROUP)) return;
    const char *stride = call->children.count == 5 ? arguments[3] : "1";
    bool is_inward = to->space == __CK_LOCAL;
    PUT(e,
        "if (__ck_ok$to) __ck_copy_taints(__ck, __ck_r$to, __ck_o$to, $spacing, __ck_r$from, "
        "__ck_o$from, $stride, "
        "$count, $bytes, __ck_ok$from ? $data : 0, __CK_UNIT_OF(__ck_r$local), $read, $stored); ",
        WITH(to, to->id), WITH(from, from->id), WITH(local, is_inward ? to->id : from->id),
        WITH(spacing, is_inward ? "1" : stride), WITH(stride, is_inward ? stride : "1"), WITH(count, arguments[2]),
        WITH(bytes, to->bytes), WITH(data, data_bytes(to->node->type->element)),
        WITH(read, place_of_read(e->p, from->node)), WITH(stored, place_of_use(e->p, call, CLPAD_STORE)));
}
