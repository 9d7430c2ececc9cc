/* Rewrites calls to built-in functions. Those with pointers are checked like any access. */
#include "frontend/emit/emit.h"

#include "frontend/analysis/images.h"
#include "frontend/analysis/sites.h"
#include "frontend/analysis/workarounds.h"
#include "frontend/clang/constants.h"
#include "frontend/clang/types.h"
#include "frontend/ir/builtins.h"

#include <string.h>

const char **put_arguments(emitter *e, const node *call) {
    const char **names = allocate(e->p, call->children.count, sizeof *names);
    for (size_t i = 0; i < call->children.count; i++) {
        const node *argument = call->children.at[i];
        /* The event 0 and a memory order must stay constants. */
        bool stays =
            argument->foldable && !argument->site && (i || !builtin_is(call, B_VECTOR)) && !builtin_is(call, B_BLOCK);
        stays |= is_image_access(call) && argument->type->kind == T_OPAQUE;
        hole value = PART(value, argument->site ? put_pointer : put_node, argument);
        names[i] = TEXT(e, stays ? "($value)" : "__ck_a$id", value, WITH(id, argument->id));
        if (!stays) PUT(e, "__auto_type $name = ((void)0, $value); ", WITH(name, names[i]), value);
    }
    return names;
}

static const char *call_text(emitter *e, const node *call, const char *const *names) {
    size_t start = written(e);
    PUT(e, "$name(", WITH(name, call->name));
    for (size_t i = 0; i < call->children.count; i++) PUT(e, i ? ", $argument" : "$argument", WITH(argument, names[i]));
    put(e, ")");
    return take_back(e, start);
}

/* A driver that `aligns_wide_halves` moves 8 or 16 as one aligned vector, and crashes if the code around happens to get
 * an instruction that minds. So they pass through a variable, and memory sees them as ushorts. */
static const char *vector_call_text(emitter *e, const node *call, const char *const *names) {
    static const char *const spaces[] = {[__CK_GLOBAL] = "__global",
                                         [__CK_LOCAL] = "__local",
                                         [__CK_CONSTANT] = "__constant",
                                         [__CK_PRIVATE] = "__private",
                                         [__CK_GENERIC] = ""};
    static const char load[] = "({ ushort$n __ck_bits = vload$n($index, ($space ushort *)$pointer); "
                               "$name(0, (__private half *)&__ck_bits); })";
    static const char store[] = "({ ushort$n __ck_bits; $name($value, 0, (__private half *)&__ck_bits); "
                                "vstore$n(__ck_bits, $index, ($space ushort *)$pointer); })";
    vector_access vector = describe_vector_access(call->name);
    if (!e->p->facts.aligns_wide_halves || !vector.converts || vector.aligned || vector.lanes < 8)
        return call_text(e, call, names);
    size_t last = call->children.count - 1;
    const site *s = call->children.at[last]->site;
    return TEXT(e, s->access == A_READ ? load : store, WITH(n, vector.lanes), WITH(name, call->name),
                WITH(value, names[0]), WITH(index, names[last - 1]), WITH(space, spaces[s->space]),
                WITH(pointer, names[last]));
}

/* What a builtin stores through its last argument: its first as it is, or else what it stores in a variable. */
static const char *stored_value(emitter *e, const node *call, const char *const *names, const site *s) {
    static const char *const units[] = {[1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong"};
    size_t last = call->children.count - 1;
    if (s->access != A_WRITE) return NULL;
    if (strstr(call->name, "atomic_init"))
        return TEXT(e, "($type)$value", WITH(type, plain_spelling_of(e->p, call->children.at[last]->type)),
                    WITH(value, names[last]));
    const char *element = plain_spelling_of(e->p, s->node->type->element), *whole = element;
    const char **again = memcpy(allocate(e->p, last + 1, sizeof *names), names, last * sizeof *names);
    if (builtin_is(call, B_VECTOR)) {
        vector_access vector = describe_vector_access(call->name);
        if (!vector.converts && strip(call->children.at[0])->type->kind == T_VECTOR) return names[0];
        whole = TEXT(e, vector.lanes > 1 ? "$unit$lanes" : "$unit", WITH(unit, units[s->bytes / vector.lanes]),
                     WITH(lanes, vector.lanes));
        again[last - 1] = "0";
    }
    again[last] = TEXT(e, "(__private $element *)&__ck_again", WITH(element, element));
    return TEXT(e, "({ $type __ck_again; $call; __ck_again; })", WITH(type, whole),
                WITH(call, call_text(e, call, again)));
}

/* Declares the result, makes the call, and for a compare-and-swap declares __ck_swapped. */
static void put_result(emitter *e, const node *call, const char *const *names, const char *text, hole guard) {
    const char *name = TEXT(e, "__ck_x$id_", WITH(id, call->id));
    hole result = WITH(result, name);
    /* That of one of clang's atomics is said to lie in the memory that it came from. */
    if (!call->type->space || call->type->space == __CK_PRIVATE)
        put_zeroed(e, call->type, WITH(like, text), name);
    else
        PUT(e, "$type $result = 0; ", WITH(type, plain_spelling_of(e->p, call->type)), result);
    PUT(e, "if ($guard) __CK_TOUCH($result = $call); ", guard, result, WITH(call, text));
    if (swap_kind_of(call) == SWAP_GIVES_OLD)
        PUT(e, "bool __ck_swapped = $result == (__typeof__($result))$expected; ", result, WITH(expected, names[1]));
    if (swap_kind_of(call) == SWAP_GIVES_SUCCESS) PUT(e, "bool __ck_swapped = $result; ", result);
}

/* Checks each pointer argument, and returns whether the call is made. `count` is of the elements at each, or NULL. */
static const char *put_checks(emitter *e, const node *call, const char *const *names, const char *count) {
    const char *guard = "true";
    for (size_t i = 0; i < call->children.count; i++) {
        const site *s = call->children.at[i]->site;
        if (!s) continue;
        bool strided = count && call->children.count == 5 && s->space != __CK_LOCAL;
        address to = {ref_of(e, call->children.at[i]), names[i], "0", count, strided ? names[3] : "1"};
        if (builtin_is(call, B_VECTOR))
            to.delta = TEXT(e, "(size_t)$index * $step", WITH(index, names[i - 1]), WITH(step, vector_step(s)));
        put_check(e, s, to);
        guard = TEXT(e, "$others && $own", WITH(others, guard), WITH(own, guard_of(e, s)));
    }
    return guard;
}

static void put_pointer_call(emitter *e, const node *call) {
    put(e, "({ ");
    const char **names = put_arguments(e, call),
               *text = (builtin_is(call, B_VECTOR) ? vector_call_text : call_text)(e, call, names);
    hole guard = WITH(guard, put_checks(e, call, names, NULL));
    put_step(e, call);
    for (size_t i = 0; i < call->children.count; i++) {
        const site *s = call->children.at[i]->site;
        if (!s) continue;
        FOR_CHECKS(check, e->p, before_access) check->before_access(e, s, stored_value(e, call, names, s));
    }
    if (call->type->kind == T_VOID)
        PUT(e, "if ($guard) __CK_TOUCH($call); ", guard, WITH(call, text));
    else
        put_result(e, call, names, text, guard);
    for (size_t i = 0; i < call->children.count; i++) {
        const site *s = call->children.at[i]->site;
        if (!s) continue;
        const char *value = stored_value(e, call, names, s);
        FOR_CHECKS(check, e->p, after_access) check->after_access(e, s, value);
    }
    PUT(e, call->type->kind == T_VOID ? "})" : "__ck_x$id_; })", WITH(id, call->id));
}

/* All of the group must still make the call, so one that is dropped has its count set to 0. */
static void put_counted_call(emitter *e, const node *call, size_t count_index) {
    put(e, "({ ");
    const char **names = put_arguments(e, call), *count = names[count_index],
               *guard = put_checks(e, call, names, count);
    FOR_CHECKS(check, e->p, before_group_call) check->before_group_call(e, call, names);
    names[count_index] = TEXT(e, "$guard ? $count : 0", WITH(guard, guard), WITH(count, count));
    hole text = WITH(call, call_text(e, call, names));
    put_gathering(e);
    if (builtin_is(call, B_WAIT)) {
        PUT(e, "__CK_TOUCH($call); ", text);
        FOR_CHECKS(check, e->p, after_wait) check->after_wait(e, call);
        put(e, "})");
        return;
    }
    for (size_t i = 0; i < call->children.count; i++) {
        const site *s = call->children.at[i]->site;
        if (!s || !s->is_copy) continue;
        FOR_CHECKS(check, e->p, before_copy) check->before_copy(e, s, count);
    }
    PUT(e, "event_t __ck_x$id_; __CK_TOUCH(__ck_x$id_ = $call); __ck_x$id_; })", WITH(id, call->id), text);
}

static void put_image_call(emitter *e, const node *call) {
    put(e, "({ ");
    const char **names = put_arguments(e, call), *text = call_text(e, call, names);
    const char *coordinates = names[describe_image_access(e->p, call).coordinates->rank];
    PUT(e, "bool __ck_ok$id = true; ", WITH(id, call->control->id));
    FOR_CHECKS(check, e->p, before_image) check->before_image(e, call, coordinates);
    hole guard = WITH(guard, guard_of(e, call->control));
    if (call->type->kind == T_VOID) {
        PUT(e, "if ($guard) $call; })", guard, WITH(call, text));
        return;
    }
    put_result(e, call, names, text, guard);
    PUT(e, "__ck_x$id_; })", WITH(id, call->id));
}

/* A helper that stays apart asks the context, which has these in this order. */
static void put_query(emitter *e, const node *call) {
    static const char *const kept[] = {"get_global_id",  "get_local_id",   "get_group_id",     "get_global_size",
                                       "get_local_size", "get_num_groups", "get_global_offset"};
    size_t row = 0;
    int64_t dimension;
    while (row < CLPAD_COUNT_OF(kept) && !is(call->name, kept[row])) row++;
    if (row < CLPAD_COUNT_OF(kept) && stays_apart(e->p, e->f))
        PUT(e, "__ck_query(__ck, $row, ($dimension))", WITH(row, row), NODE(dimension, call->children.at[0]));
    else if (is(call->name, "get_local_id") && constant_value(call->children.at[0], &dimension) &&
             (uint64_t)dimension < 3)
        PUT(e, "__CK_LOCAL_ID($dimension)", WITH(dimension, (uint64_t)dimension));
    else
        put_parts(e, call);
}

static void put_other_call(emitter *e, const node *call) {
    size_t start = written(e);
    FOR_CHECKS(check, e->p, before_builtin) check->before_builtin(e, call);
    if (builtin_is(call, B_FENCE)) put_step(e, call);
    if (builtin_is(call, B_COLLECTIVE)) put_gathering(e);
    const char *before = take_back(e, start);
    PUT(e, *before ? "({ $before$call; })" : "$call", WITH(before, before),
        PART(call, is_work_item_query(call) ? put_query : put_parts, call));
}

void put_builtin(emitter *e, const node *call) {
    switch (call->builtin->kind) {
    case B_POINTERS:
    case B_VECTOR: put_pointer_call(e, call); break;
    case B_COPY: put_counted_call(e, call, 2); break;
    case B_WAIT: put_counted_call(e, call, 0); break;
    case B_BARRIER: put_barrier(e, call); break;
    case B_SUB_GROUP_BARRIER: put_sub_group_barrier(e, call); break;
    case B_BLOCK: (call->children.at[0]->site ? put_block : put_other_call)(e, call); break;
    case B_ARRAY:
    case B_GROUP_MEMORY: put_traced(e, call, put_parts); break;
    default: (call->control && is_image_access(call) ? put_image_call : put_other_call)(e, call);
    }
}
