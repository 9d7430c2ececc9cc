/* Rewrites a sub-group's block read or write as the plain accesses that it stands for: each lane has every element
 * whose index leaves its own number, divided by the sub-group's size. So every check sees each element, and can drop
 * it. For the hooks, `__ck_k` counts a lane's elements. */
#include "frontend/emit/emit.h"

#include "frontend/clang/types.h"
#include "frontend/ir/builtins.h"

/* Only the offset counts, where the address does not: how a local array must be declared for this is left open. */
static void put_alignment_check(emitter *e, const site *s, address to) {
    site whole = *s;
    whole.align = s->block_align;
    to.ref = TEXT(e, "__ck_taken_as_aligned($ref, $align)", WITH(ref, to.ref), WITH(align, whole.align));
    put(e, "if (!get_sub_group_local_id()) { ");
    put_check(e, &whole, to);
    put(e, "} ");
}

static void put_element(emitter *e, const site *s, const char *pointer, const char *lane) {
    const char *value = s->access == A_WRITE ? "__ck_element" : NULL;
    if (value) PUT(e, "__auto_type __ck_element = $lane; ", WITH(lane, lane));
    FOR_CHECKS(check, e->p, before_access) check->before_access(e, s, value);
    PUT(e,
        value ? "if ($guard) __CK_TOUCH($pointer[__ck_index] = __ck_element); "
              : "if ($guard) __CK_TOUCH($lane = $pointer[__ck_index]); ",
        WITH(guard, guard_of(e, s)), WITH(pointer, pointer), WITH(lane, lane));
    FOR_CHECKS(check, e->p, after_access) check->after_access(e, s, value);
}

void put_block(emitter *e, const node *call) {
    const site *s = call->children.at[0]->site;
    unsigned length = block_length(call);
    put(e, "({ ");
    const char **names = put_arguments(e, call), *data = s->access == A_WRITE ? names[1] : "__ck_block";
    if (s->access == A_READ) PUT(e, "$type __ck_block = 0; ", WITH(type, plain_spelling_of(e->p, call->type)));
    if (!e->p->facts.joins_sub_groups)
        PUT(e, "__ck_compare_lanes(__ck, $site, (uint)(size_t)$pointer); ", WITH(site, call->control->id),
            WITH(pointer, names[0]));
    address to = {.ref = ref_of(e, s->node), .pointer = names[0], .delta = "0"};
    if (s->block_align > s->align) put_alignment_check(e, s, to);
    PUT(e,
        "for (uint __ck_k = 0; __ck_k < $length; __ck_k++) { "
        "size_t __ck_index = get_sub_group_local_id() + __ck_k * get_max_sub_group_size(); ",
        WITH(length, length));
    to.delta = TEXT(e, "__ck_index * $bytes", WITH(bytes, s->bytes));
    put_check(e, s, to);
    put_element(e, s, names[0], TEXT(e, length > 1 ? "$data[__ck_k]" : "$data", WITH(data, data)));
    put(e, s->access == A_READ ? "} __ck_block; })" : "} })");
}
