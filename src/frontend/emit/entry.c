#include "frontend/emit/entry.h"

#include "frontend/analysis/lookup.h"
#include "frontend/analysis/moves.h"
#include "frontend/clang/declarations.h"
#include "frontend/emit/hooks.h"
#include "frontend/emit/reference.h"

void put_entry_parameters(emitter *e) {
#define DECLARATION(name, declaration) declaration,
    static const char *const extras[] = {CLPAD_EXTRAS(DECLARATION)};
    for (clpad_extra extra = 0; extra < CLPAD_EXTRA_COUNT; extra++)
        if (extra != CLPAD_EXTRA_SHADOW || e->p->needs.group_memory) put(e, extras[extra]);
    if (e->p->moves->home_bytes) put(e, ", __global uchar *__ck_home");
    FOR_CHECKS(check, e->p, add_parameters) check->add_parameters(e);
}

static bool has_ref(const object *argument) { return argument->space && *argument->name; }

/* A variant may fix the size of a local argument. */
static void put_size(emitter *e, const object *o) {
    hole id = WITH(id, o->id);
    if (o->space == __CK_LOCAL) PUT(e, "#ifdef __CK_SIZE$id\nsize_t __ck_size$id = __CK_SIZE$id;\n#else\n", id);
    PUT(e, "size_t __ck_size$id = $word;\n", id, WITH(word, argument_word(e, o, CLPAD_WORD_SIZE)));
    if (o->space == __CK_LOCAL) put(e, "#endif\n");
}

static void put_argument_ref(emitter *e, const object *o) {
    const char *cell = o->granule ? TEXT(e, "__ck_cell$id", WITH(id, o->id)) : "0";
    const char *ref = object_ref(e, o, o->name, size_text(e, o), TEXT(e, "$align", WITH(align, o->align)), cell);
    hole name = WITH(name, companion_of(e, o->variable));
    PUT(e, o->space == __CK_LOCAL ? "__ck_ref $name = $ref;" : "__ck_ref $name = __ck_widen($ref, $before);", name,
        WITH(ref, ref), WITH(before, argument_word(e, o, CLPAD_WORD_BEFORE)));
    /* An earlier launch may have saved the address of a buffer. */
    if (e->p->recalls && (o->escapes || o->space != __CK_LOCAL))
        PUT(e, " __ck_introduce(__ck, $name, $published);", name, WITH(published, o->published));
    put(e, "\n");
}

void put_entry_prologue(emitter *e) {
    const program *p = e->p;
    put(e, "__ck_context __ck_state, *const __ck = &__ck_state;\n__ck_begin(__ck, __ck_log);\n");
    if (p->moves->home_bytes) put(e, "__ck->home = __ck_home;\n");
    if (p->moves->lent_bytes)
        put(e, "__local uchar __ck_room[__CK_LENT_BYTES] __attribute__((aligned(128))); __ck->room = __ck_room;\n");
    if (p->recalls)
        put(e, "struct __ck_known __ck_table; __ck_table.count = 0; __ck_table.lost = false;\n"
               "__ck->known = &__ck_table; __ck->svm = __ck_svm; __ck_introduce_globals(__ck);\n");
    FOR_CHECKS(check, p, begin_item) check->begin_item(e);
    for (size_t i = 0; i < p->kernel->parameters.count; i++)
        if (has_ref(p->objects.at[i])) put_size(e, p->objects.at[i]);
    FOR_CHECKS(check, p, begin_kernel) check->begin_kernel(e);
    if (p->needs.group_memory) put(e, "__ck_set_out();\n");
    for (size_t i = 0; i < p->kernel->parameters.count; i++)
        if (has_ref(p->objects.at[i])) put_argument_ref(e, p->objects.at[i]);
}

void put_entry_epilogue(emitter *e) {
    if (!e->p->needs.ending) return;
    put(e, "__ck_end: ");
    FOR_CHECKS(check, e->p, end_kernel) check->end_kernel(e);
}

static void put_introduction(emitter *e, const variable *v) {
    PUT(e, "__ck_introduce(__ck, $ref, true);\n", WITH(ref, variable_ref(e, v)));
}

/* A program-scope table of pointers can lead to any other program-scope variable. */
void put_global_introductions(emitter *e) {
    unit *u = e->p->kernel->unit;
    put(e, "\n__CK_HOT void __ck_introduce_globals(__ck_context *__ck) {\n");
    for (size_t i = 0; i < u->globals.count; i++) {
        const variable *v = variable_of(e->p, u, NULL, u->globals.at[i]);
        if (is_introduced(v) && !is_at_home(v)) put_introduction(e, v);
    }
    for (size_t i = 0; i < e->p->moves->at_home.count; i++) put_introduction(e, e->p->moves->at_home.at[i].variable);
    put(e, "}\n");
}
