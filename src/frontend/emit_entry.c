/* The kernel's own additions: the parameters of src/twin/recipe.h, and the code that sets up and ends the checks. */
#include "frontend/emit.h"

#include "frontend/objects.h"
#include "frontend/shadow.h"
#include "frontend/sites.h"
#include "frontend/tree.h"
#include "frontend/types.h"
#include "protocol/terms.h"

#include <ctype.h>

enum { MOST_KNOWN_PRIVATE = 24, PADDING_PERIOD = 64 };

/* The words are the size and the offset of each pointer argument, the slots of the ledger and of the scratch, and the
 * weight of the trace. */
static size_t word_of(const program *p, size_t argument) {
    size_t word = 0;
    for (size_t i = 0; i < argument; i++) word += p->objects.at[i]->space ? 2 : 0;
    return word;
}

static size_t slot_words(const program *p) { return word_of(p, p->kernel->parameters.count); }

static size_t known_capacity(const program *p) {
    size_t lasting = 1, private = 0;
    for (size_t i = 0; i < p->objects.count; i++) {
        const object *o = p->objects.at[i];
        if (o->space == __CK_PRIVATE)
        private += o->escapes ? 2 : 0; /* a function's variable may be at several addresses in turn */
        else lasting += o->space != 0;
    }
    for (size_t i = 0; i < p->units.count; i++) lasting += p->units.at[i]->globals.count;
    return lasting + (private < MOST_KNOWN_PRIVATE ? private : MOST_KNOWN_PRIVATE);
}

const char *emit_switches(program *p, const unit *u) {
    unsigned item_bits = bits_for(p->max_group_size);
    const struct {
        const char *name;
        size_t value;
    } switches[] = {
        {"MEMORY", p->checks.memory},
        {"RACES", p->checks.race && p->shadow_sites.count},
        {"UNINIT", p->checks.uninit},
        {"BARRIERS", p->checks.barrier},
        {"HAS_GENERIC", u->generic},

        {"ARGUMENTS", p->kernel->parameters.count},
        {"WORDS", slot_words(p) + 3},
        {"TRACED_SITES", count_traced_sites(p)},
        {"TRACE_DEPTH", trace_depth(p)},
        {"KNOWN", p->recalls ? known_capacity(p) : 0},
        {"KEEPS_GLOBAL", p->keeps_global},
        {"GROUP", has_group_state(p)},
        {"READS", p->stamps_reads},
        {"ATOMICS", p->stamps_atomics},
        {"ATOMIC_LOADS", p->stamps_atomic_loads},
        {"VALUE_WORDS", p->value_words},
        {"LOCKSTEP_BITS", p->uses_sub_groups             ? 0
                          : p->lockstep_bits < item_bits ? p->lockstep_bits
                                                         : item_bits},
        {"STEPS", p->keeps_step},

        {"RANGE", p->keeps_range},
        {"COPIES", p->copy_count},
        {"SUB_GROUPS", p->uses_sub_groups},
        {"SITE_BITS", bits_for(p->shadow_sites.count)},
        {"ITEM_BITS", item_bits},
    };
    const char *text = "";
    for (size_t i = 0; i < CLPAD_COUNT_OF(switches); i++)
        text = format(p, "%s#ifndef __CK_%s\n#define __CK_%s %zu\n#endif\n", text, switches[i].name, switches[i].name,
                      switches[i].value);
    for (const clpad_fact *fact = clpad_fact_list; fact->name; fact++) {
        char *name = format(p, "%s", fact->name);
        for (char *c = name; *c; c++) *c = (char)toupper(*c);
        text = format(p, "%s#define __CK_%s %u\n", text, name, clpad_fact_get(&p->facts, fact));
    }
    for (int i = 0; i < CLPAD_MOST_PROOFS / 64; i++)
        text = format(p, "%s#ifndef __CK_PROVED%d\n#define __CK_PROVED%d 0ul\n#endif\n", text, i, i);
    return format(p, "%stypedef ulong __ck_u64;\n", text);
}

const char *emit_entry_parameters(program *p) {
    return format(p,
                  "__global uint *__ck_log, __ck_words __ck_launch, __global const ulong *__ck_svm, "
                  "__global uint *__ck_ledger, __global uint *__ck_scratch%s",
                  has_group_state(p) ? " __CK_SHADOW_PARAMETER" : "");
}

/* A variant may fix the size of a local argument. */
static const char *emit_size(program *p, const object *o) {
    const char *word = format(p, "size_t __ck_size%u = __ck_launch.at[%zu];\n", o->id, word_of(p, o->id));
    if (o->space != __CK_LOCAL) return word;
    return format(p, "#ifdef __CK_SIZE%u\nsize_t __ck_size%u = __CK_SIZE%u;\n#else\n%s#endif\n", o->id, o->id, o->id,
                  word);
}

static const char *size_of(program *p, const object *o) {
    if (o->carved) return p->kernel->parameters.at[o->size_argument]->name;
    return o->is_argument ? format(p, "__ck_size%u", o->id) : format(p, "%llu", (unsigned long long)o->size);
}

/* Word-by-word copies of a struct read its padding, which nobody writes. */
static const char *emit_forgiveness(program *p, const object *o) {
    const type *element = o->element;
    if (!p->checks.uninit || !element->size || element->size % o->granule ||
        element->size / o->granule > PADDING_PERIOD)
        return "";
    run_list runs = {0};
    list_runs(p, element, &runs);
    uint64_t padding = 0;
    for (size_t i = 0; i < runs.count; i++)
        for (uint64_t at = (runs.at[i].offset + o->granule - 1) / o->granule;
             runs.at[i].kind == RUN_PADDING && (at + 1) * o->granule <= runs.at[i].offset + runs.at[i].length; at++)
            padding |= UINT64_C(1) << at;
    bool read_as_another_type = false;
    for (size_t i = 0; i < p->shadow_sites.count; i++) {
        const site *s = p->shadow_sites.at[i];
        read_as_another_type |= s->access != A_WRITE && s->pointer && set_has(&s->targets, o->id + 1) &&
                                (s->call || s->pointer->type->element->size != element->size);
    }
    if (!padding || !read_as_another_type) return "";
    return format(p, "__ck_forgive_padding(__ck, __ck_cell%u, %s / %u, %llu, %#llxul);\n", o->id, size_of(p, o),
                  o->granule, (unsigned long long)(element->size / o->granule), (unsigned long long)padding);
}

static const char *emit_group_setup(program *p) {
    const char *text = format(p, "uint __ck_cells = %llu;\n", (unsigned long long)p->fixed_cells), *padding = "";
    for (size_t i = 0; i < p->shadowed.count; i++) {
        const object *o = p->shadowed.at[i];
        if (o->is_argument || o->carved)
            text = format(p,
                          "%suint __ck_cell%u = __ck_cells; __ck_cells += %s / %u + 1; "
                          "if (__CK_RARELY(!__ck->who)) __ck_log[__CK_LOG_CELLS + %zu] = __ck_cell%u;\n",
                          text, o->id, size_of(p, o), o->granule, i, o->id);
        else
            text = format(p, "%suint __ck_cell%u = %llu;\n", text, o->id, (unsigned long long)o->cell);
        padding = format(p, "%s%s", padding, emit_forgiveness(p, o));
    }
    return format(
        p,
        "%s__ck_enter(__ck, __CK_SHADOW_ARGUMENT, __ck_cells, __ck_ledger, __ck_launch.at[%zu], __ck_launch.at[%zu]);\n"
        "%s__ck_set_out();\n",
        text, slot_words(p), slot_words(p) + 1, padding);
}

static const char *emit_argument_ref(program *p, const object *o) {
    const char *name = shadow_name(p, o->variable);
    const char *ref = object_ref(p, o, o->name, size_of(p, o), format(p, "%u", o->align),
                                 o->granule ? format(p, "__ck_cell%u", o->id) : "0");
    if (o->space != __CK_LOCAL) ref = format(p, "__ck_widen(%s, __ck_launch.at[%zu])", ref, word_of(p, o->id) + 1);
    /* An earlier launch may have saved the address of a buffer. */
    bool listed = p->recalls && (o->escapes || o->space != __CK_LOCAL);
    return format(p, "__ck_ref %s = %s;%s\n", name, ref,
                  listed ? format(p, " __ck_introduce(__ck, %s, %d);", name, o->published) : "");
}

const char *emit_entry_prologue(emitter *e) {
    program *p = e->p;
    const char *text = "__ck_context __ck_state, *const __ck = &__ck_state;\n__ck_begin(__ck, __ck_log);\n";
    if (p->recalls)
        text = format(p,
                      "%sstruct __ck_known __ck_table; __ck_table.count = 0; __ck_table.lost = false;\n"
                      "__ck->known = &__ck_table; __ck->svm = __ck_svm; __ck_introduce_globals(__ck);\n",
                      text);
    if (p->traced_sites.count)
        text = format(p, "%s__ck_begin_trace(__ck, __ck_launch.at[%zu]);\n", text, slot_words(p) + 2);
    const char *refs = "";
    for (size_t i = 0; i < p->kernel->parameters.count; i++) {
        const object *o = p->objects.at[i];
        if (!o->space || !*o->name) continue;
        text = format(p, "%s%s", text, emit_size(p, o));
        refs = format(p, "%s%s", refs, emit_argument_ref(p, o));
    }
    return format(p, "%s%s%s", text, has_group_state(p) ? emit_group_setup(p) : "", refs);
}

const char *emit_entry_epilogue(emitter *e) {
    return format(e->p, "__ck_end: __ck_leave(__ck, %d, __ck_launch.at[%zu]);\n", e->p->ends_stamped,
                  slot_words(e->p) + 1);
}

/* A program-scope table of pointers can lead to any other program-scope variable. */
const char *emit_global_introductions(program *p, unit *u) {
    const char *text = "";
    for (size_t i = 0; i < u->globals.count; i++) {
        variable *v = variable_of(p, u, NULL, u->globals.at[i]);
        if (!v->type->size || v->type->kind == T_OPAQUE ||
            clang_Cursor_isNull(clang_getCursorDefinition(u->globals.at[i])))
            continue;
        object_of(p, v);
        text = join(p, text, format(p, "__ck_introduce(__ck, %s, true);\n", variable_ref(p, v)));
    }
    return format(p, "\n__CK_HOT void __ck_introduce_globals(__ck_context *__ck) {\n%s}\n", text);
}
