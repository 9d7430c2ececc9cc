/* The twin's own variables are never changed, so they have the values to start from. A function's cannot be named from
 * outside, and are declared once more. A pointer to any of them is made to lead into the home. */
#include "frontend/emit/home.h"

#include "frontend/analysis/moves.h"
#include "frontend/clang/types.h"
#include "protocol/arguments.h"

static void put_addresses(emitter *e, const lasting_list *all) {
    size_t open = 0;
    for (size_t i = 0; i < all->count; i++) {
        const lasting_variable *own = &all->at[i], *last = i ? own - 1 : own;
        for (; open && own->owner != last->owner; open--) put(e, "}\n");
        if (own->owner && (!open || own->statement.begin != last->statement.begin)) {
            put(e, "{ ");
            put_source(e, own->owner->unit, own->statement.begin, own->statement.end);
            open++;
        }
        PUT(e, "\n__ck_from[$i] = (const __global uchar *)&$name;\n", WITH(i, i), WITH(name, own->variable->name));
    }
    while (open--) put(e, "}\n");
}

static void put_relocation(emitter *e, const lasting_list *all, const lasting_variable *own) {
    const variable *v = own->variable;
    PUT(e,
        "for (size_t __ck_i = 0; __ck_i < $size / sizeof(size_t); __ck_i++) {\n"
        "__global size_t *__ck_word = (__global size_t *)(__ck_home + $at) + __ck_i;\n"
        "size_t __ck_old = *__ck_word, __ck_offset;\n",
        WITH(size, v->type->size), WITH(at, v->moved_to));
    /* An address at the end of one variable may be the start of another, which then counts. */
    for (int is_inside = 0; is_inside < 2; is_inside++)
        for (size_t i = 0; i < all->count; i++)
            if (is_mentioned(own, all->at[i].variable))
                PUT(e,
                    "__ck_offset = __ck_old - (size_t)__ck_from[$i]; "
                    "if (__ck_offset $test $size) *__ck_word = (size_t)__ck_home + $at + __ck_offset;\n",
                    WITH(i, i), WITH(test, is_inside ? "<" : "=="), WITH(size, all->at[i].variable->type->size),
                    WITH(at, all->at[i].variable->moved_to));
    put(e, "}\n");
}

/* The addresses are volatile, or the optimiser makes constants of the variables, whose pointers PoCL gets wrong. */
void put_home_kernel(emitter *e) {
    const lasting_list *all = &e->p->moves->at_home;
    if (!all->count) return;
    PUT(e,
        "\n__kernel void " CLPAD_HOME_KERNEL
        "(__global uchar *__ck_home) {\nconst __global uchar *volatile __ck_from[$count];\n",
        WITH(count, all->count));
    put_addresses(e, all);
    for (size_t i = 0; i < all->count; i++) {
        const variable *v = all->at[i].variable;
        PUT(e, "for (size_t __ck_i = 0; __ck_i < $size; __ck_i++) __ck_home[$at + __ck_i] = __ck_from[$i][__ck_i];\n",
            WITH(size, v->type->size), WITH(at, v->moved_to), WITH(i, i));
        if (all->at[i].mentioned.count && holds_pointer(e->p, v->type)) put_relocation(e, all, &all->at[i]);
    }
    put(e, "}\n");
}
