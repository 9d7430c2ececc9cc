/* Rewrites calls to built-in functions: those with pointers are checked like any access, and those of the whole
 * group keep the shadow up to date. */
#include "frontend/emit.h"

#include "frontend/builtins.h"
#include "frontend/events.h"
#include "frontend/shadow.h"
#include "frontend/sites.h"
#include "frontend/tree.h"
#include "frontend/types.h"

#include <string.h>

/* A call whose arguments have each been evaluated once. */
typedef struct {
    const char *setup;
    const char **names, **refs;
} arguments;

static arguments evaluate_arguments(emitter *e, node *call) {
    size_t count = call->children.count;
    arguments all = {"", allocate(e->p, count, sizeof *all.names), allocate(e->p, count, sizeof *all.refs)};
    for (size_t i = 0; i < count; i++) {
        node *argument = call->children.at[i];
        traced value = argument->site ? emit_pointer(e, argument) : (traced){emit(e, argument), NULL};
        all.refs[i] = value.ref;
        all.names[i] = format(e->p, "(%s)", value.text);
        /* The event 0 and a memory order must stay constants. */
        if (argument->foldable && !argument->site && (i || !builtin_is(call, B_VECTOR))) continue;
        all.names[i] = format(e->p, "__ck_a%u", argument->id);
        all.setup = format(e->p, "%s__auto_type %s = ((void)0, %s); ", all.setup, all.names[i], value.text);
    }
    return all;
}

static const char *call_text(emitter *e, const node *call, const arguments *all) {
    const char *list = "";
    for (size_t i = 0; i < call->children.count; i++) list = format(e->p, "%s%s%s", list, i ? ", " : "", all->names[i]);
    return format(e->p, "%s(%s)", call->name, list);
}

/* PoCL moves 8 or 16 halves as one aligned vector, and crashes if the code around happens to get an instruction that
 * minds. So they pass through a variable, and memory sees them as ushorts. */
static const char *vector_call_text(emitter *e, const node *call, const arguments *all) {
    static const char *const spaces[] = {[__CK_GLOBAL] = "__global",
                                         [__CK_LOCAL] = "__local",
                                         [__CK_CONSTANT] = "__constant",
                                         [__CK_PRIVATE] = "__private",
                                         [__CK_GENERIC] = ""};
    vector_access vector = describe_vector_access(call->name);
    if (!e->p->facts.aligns_wide_halves || !vector.converts || vector.aligned || vector.lanes < 8)
        return call_text(e, call, all);
    size_t last = call->children.count - 1;
    const site *s = call->children.at[last]->site;
    const char *memory = format(e->p, "%s, (%s ushort *)%s", all->names[last - 1], spaces[s->space], all->names[last]);
    if (s->access == A_READ)
        return format(e->p, "({ ushort%u __ck_bits = vload%u(%s); %s(0, (__private half *)&__ck_bits); })",
                      vector.lanes, vector.lanes, memory, call->name);
    return format(e->p, "({ ushort%u __ck_bits; %s(%s, 0, (__private half *)&__ck_bits); vstore%u(__ck_bits, %s); })",
                  vector.lanes, call->name, all->names[0], vector.lanes, memory);
}

/* What a builtin stores through its last argument: its first as it is, or else what it stores in a variable. */
static const char *stored_value(emitter *e, const node *call, const arguments *all, const site *s) {
    static const char *const units[] = {[1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong"};
    program *p = e->p;
    size_t last = call->children.count - 1;
    if (s->access != A_WRITE || !s->shadowed) return NULL;
    if (strstr(call->name, "atomic_init"))
        return format(p, "(%s)%s", plain_spelling_of(p, call->children.at[last]->type), all->names[last]);
    const char *element = plain_spelling_of(p, s->node->type->element), *whole = element;
    arguments again = {.names =
                           memcpy(allocate(p, last + 1, sizeof *all->names), all->names, last * sizeof *all->names)};
    if (builtin_is(call, B_VECTOR)) {
        vector_access vector = describe_vector_access(call->name);
        if (!vector.converts && strip(call->children.at[0])->type->kind == T_VECTOR) return all->names[0];
        whole = format(p, "%s%.0u", units[s->bytes / vector.lanes], vector.lanes > 1 ? vector.lanes : 0);
        again.names[last - 1] = "0";
    }
    again.names[last] = format(p, "(__private %s *)&__ck_again", element);
    return format(p, "({ %s __ck_again; %s; __ck_again; })", whole, call_text(e, call, &again));
}

/* The result of one of clang's atomics is said to lie in the memory that it came from. */
static const char *emit_result(emitter *e, const node *call, const char *text, const char *name) {
    bool is_plain = !call->type->space || call->type->space == __CK_PRIVATE;
    return is_plain ? emit_zeroed(e, call->type, text, name)
                    : format(e->p, "%s %s = 0; ", plain_spelling_of(e->p, call->type), name);
}

/* Declares __ck_swapped. */
static const char *emit_outcome(emitter *e, const node *call, const arguments *all, const char *result) {
    switch (swap_kind_of(call)) {
    case SWAP_GIVES_OLD:
        return format(e->p, "bool __ck_swapped = %s == (__typeof__(%s))%s; ", result, result, all->names[1]);
    case SWAP_GIVES_SUCCESS: return format(e->p, "bool __ck_swapped = %s; ", result);
    default: return "";
    }
}

static const char *emit_pointer_call(emitter *e, node *call) {
    program *p = e->p;
    arguments all = evaluate_arguments(e, call);
    const char *checks = "", *shadow = "", *guard = "true";
    const char *text = builtin_is(call, B_VECTOR) ? vector_call_text(e, call, &all) : call_text(e, call, &all);
    for (size_t i = 0; i < call->children.count; i++) {
        const site *s = call->children.at[i]->site;
        if (!s) continue;
        const char *delta = builtin_is(call, B_VECTOR)
                                ? format(p, "(size_t)%s * %llu", all.names[i - 1], (unsigned long long)vector_step(s))
                                : "0";
        checks = join(p, checks, emit_check(e, s, all.refs[i], all.names[i], delta, NULL, NULL));
        shadow = join(p, shadow, emit_shadow(e, s, stored_value(e, call, &all, s)));
        guard = format(p, "%s && %s", guard, emit_guard(e, s));
    }
    const char *before = format(p, "%s%s%s", all.setup, checks, emit_step(e, call));
    if (call->type->kind == T_VOID) return format(p, "({ %sif (%s) __CK_TOUCH(%s); %s})", before, guard, text, shadow);
    const char *name = format(p, "__ck_x%u_", call->id);
    return format(p, "({ %s%sif (%s) __CK_TOUCH(%s = %s); %s%s%s; })", before, emit_result(e, call, text, name), guard,
                  name, text, emit_outcome(e, call, &all, name), shadow, name);
}

/* All of the group must still make the call, so one that is dropped has its count set to 0. */
static const char *emit_counted_call(emitter *e, node *call, size_t count_index) {
    program *p = e->p;
    arguments all = evaluate_arguments(e, call);
    const char *count = all.names[count_index], *checks = "", *shadow = "", *guard = "true";
    for (size_t i = 0; i < call->children.count; i++) {
        const site *s = call->children.at[i]->site;
        if (!s) continue;
        bool strided = call->children.count == 5 && s->space != __CK_LOCAL;
        checks = format(p, "%s%s", checks,
                        emit_check(e, s, all.refs[i], all.names[i], "0", count, strided ? all.names[3] : "1"));
        guard = format(p, "%s && %s", guard, emit_guard(e, s));
        if (s->shadowed && s->is_copy)
            shadow = format(p, "%s__ck_start_copy(__ck, %u, %u, __ck_r%u, __ck_o%u, __ck_ok%u ? %s : 0, %llu, %d); ",
                            shadow, s->copy_id, s->shadow_id, s->id, s->id, s->id, count, (unsigned long long)s->bytes,
                            site_writes(s));
    }
    all.names[count_index] = format(p, "%s ? %s : 0", guard, count);
    const char *text = call_text(e, call, &all);
    if (builtin_is(call, B_WAIT))
        return format(p, "({ %s%s%s__CK_TOUCH(%s); %s})", all.setup, checks, emit_gathering(e), text,
                      p->copy_count ? format(p, "__ck_finish_copies(__ck, %#llxul); ",
                                             (unsigned long long)copies_left_running(p, call))
                                    : "");
    return format(p, "({ %s%s%s%sevent_t __ck_x%u_; __CK_TOUCH(__ck_x%u_ = %s); __ck_x%u_; })", all.setup, checks,
                  emit_gathering(e), shadow, call->id, call->id, text, call->id);
}

/* A helper that stays apart (serial.c) asks the context, which has these in this order. */
static const char *emit_query(emitter *e, node *call) {
    static const char *const kept[] = {"get_global_id",  "get_local_id",   "get_group_id",     "get_global_size",
                                       "get_local_size", "get_num_groups", "get_global_offset"};
    for (size_t i = 0; e->f->stays_apart && i < CLPAD_COUNT_OF(kept); i++)
        if (is(call->name, kept[i]))
            return format(e->p, "__ck_query(__ck, %zu, (%s))", i, emit(e, call->children.at[0]));
    int64_t dimension;
    if (is(call->name, "get_local_id") && constant_value(call->children.at[0], &dimension) && (uint64_t)dimension < 3)
        return format(e->p, "__CK_LOCAL_ID(%d)", (int)dimension);
    return emit_parts(e, call);
}

static const char *emit_after(emitter *e, const char *statement, node *call) {
    return *statement ? format(e->p, "({ %s%s; })", statement, emit_parts(e, call)) : emit_parts(e, call);
}

const char *emit_builtin(emitter *e, node *call) {
    switch (call->builtin->kind) {
    case B_POINTERS:
    case B_VECTOR: return emit_pointer_call(e, call);
    case B_COPY: return emit_counted_call(e, call, 2);
    case B_WAIT: return emit_counted_call(e, call, 0);
    case B_BARRIER: return emit_barrier(e, call);
    case B_ARRAY:
    case B_GROUP_MEMORY: return emit_pointer(e, call).text;
    case B_SUB_GROUP_BARRIER:
        if (!call->control || !e->p->shadow_sites.count) break;
        return format(
            e->p, "({ if (!__ck->who) __ck_report(__ck->log, __CK_KEY(__CK_UNTRACED, %u), 0, 0, 0, 0, 0, 0, 0); %s; })",
            call->control->id, emit_parts(e, call));
    case B_FENCE: return emit_after(e, emit_step(e, call), call);
    case B_COLLECTIVE: return emit_after(e, emit_gathering(e), call);
    default:
        if (is_work_item_query(call)) return emit_query(e, call);
    }
    return emit_parts(e, call);
}
