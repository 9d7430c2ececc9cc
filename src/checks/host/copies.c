#include "checks/host/copies.h"

#include "frontend/analysis/events.h"
#include "frontend/analysis/uniformity.h"
#include "frontend/ir/builtins.h"

static bool is_event(const node *call, size_t index) {
    return builtin_is(call, B_COPY) && index == call->children.count - 1;
}

/* An event cannot be looked into, but the subscript that picks one can be worked out again. */
static const node *subscript_of(const node *event) {
    const node *n = strip(event);
    return n->kind == N_INDEX && n->index->pure && !n->index->checked && !n->index->foldable ? n->index : NULL;
}

/* The address of a private variable differs between work-items, and yet means the same. */
static bool is_whole_variable(const node *list) {
    const node *n = strip(list);
    return (n->op == OP_ADDRESS && strip(n->operand)->kind == N_VARIABLE) ||
           (n->kind == N_VARIABLE && decayed_array(n));
}

static bool is_compared(const program *p, const node *call, size_t index) {
    const node *argument = call->children.at[index];
    if (is_event(call, index)) return subscript_of(argument);
    return p->uniformity->varying_arguments[argument->id] &&
           !(builtin_is(call, B_WAIT) && index && is_whole_variable(argument));
}

copying plan_copies(program *p) {
    copying all = {0};
    for (size_t i = 0; i < p->sites.count; i++) {
        node *call = p->sites.at[i]->node;
        if (p->sites.at[i]->access != A_CONTROL || (!builtin_is(call, B_COPY) && !builtin_is(call, B_WAIT))) continue;
        if (builtin_is(call, B_COPY)) PUSH(p, all.copies, call);
        for (size_t k = 0; k < call->children.count; k++) all.compares |= is_compared(p, call, k);
    }
    p->needs.ending |= all.copies.count != 0;
    return all;
}

size_t count_copy_words(const copying *all) { return (all->copies.count + 31) / 32; }

void put_copies_begin(emitter *e, const copying *all) {
    for (size_t word = 0; word < count_copy_words(all); word++) PUT(e, "__ck->copying[$word] = 0;\n", WITH(word, word));
    if (all->compares) put(e, "__ck_begin_comparing(__ck);\n");
}

void put_copies_end(emitter *e, const copying *all) {
    for (size_t i = 0; i < all->copies.count; i++)
        PUT(e, "__ck_check_waited(__ck, $site, $copy);\n", WITH(site, all->copies.at[i]->control->id), WITH(copy, i));
}

static void put_comparison(emitter *e, const node *call, size_t index, const char *value) {
    const node *argument = call->children.at[index];
    if (argument->site)
        value = TEXT(e, "((ulong)__ck_r$id.tag << 32) + __ck_o$id", WITH(id, argument->site->id));
    else if (is_event(call, index))
        value = text_of(e->p, subscript_of(argument));
    PUT(e, "__ck_compare(__ck, $site, $which, $value); ", WITH(site, call->control->id), WITH(which, index),
        WITH(value, value));
}

void put_copy_checks(emitter *e, const copying *all, const node *call, const char *const *arguments) {
    for (size_t i = 0; i < call->children.count; i++)
        if (is_compared(e->p, call, i)) put_comparison(e, call, i, arguments[i]);
    for (size_t i = 0; i < all->copies.count; i++) {
        const node *copy = all->copies.at[i];
        hole word = WITH(word, i / 32), bit = WITH(bit, i % 32);
        if (copy == call) PUT(e, "__ck->copying[$word] |= 1u << $bit; ", word, bit);
        if (builtin_is(call, B_WAIT) && !loses_event(copy) && !is_left_running(copy, call))
            PUT(e, "__ck->copying[$word] &= ~(1u << $bit); ", word, bit);
    }
}
