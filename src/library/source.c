/* A variant is the macros of the .cl files beside this one, then definitions written here that give each array an
 * address space and make CLPAD_BEGIN declare its pointer, then the user's source under a #line.
 *
 * The user's kernel stays the entry point. A generated kernel that called it would spare CLPAD_BEGIN and CLPAD_END, but
 * OpenCL leaves the __local variables of a called kernel to the implementation, and PoCL shares them among all groups.
 */
#include "library/source.h"

#include "base/text.h"
#include "cl/probe.h"
#include "library/plan/marks.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

extern const char clpad_macros_source[], clpad_slots_source[], clpad_compiled_source[];

static const char *file_name_of(const clpad_source *source) {
    return source->file_name ? source->file_name : "<source>";
}

static void write_user_source(clpad_text *out, const clpad_source *source) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    clpad_text_puts(out, CLPAD_USER_SOURCE_BEGIN);
    clpad_write_quoted(out, file_name_of(source));
    clpad_text_puts(out, "\n");
    clpad_text_puts(out,
                    source->text + (clpad_starts_with(source->text, byte_order_mark) ? strlen(byte_order_mark) : 0));
    clpad_text_puts(out, CLPAD_USER_SOURCE_END);
}

/* A compiler that ignores #line in its messages counts the lines of all the text under this name. */
char *clpad_users_log(const clpad_source *source, const char *text, const char *log) {
    static const char whole_text[] = "<kernel>:";
    unsigned long generated = 2; /* the line that the mark ends, and the #line itself */
    for (const char *mark = strstr(text, CLPAD_USER_SOURCE_BEGIN); mark && text < mark; text++)
        generated += *text == '\n';
    clpad_text out = {0};
    for (const char *at; source->facts.log_ignores_line && (at = strstr(log, whole_text));) {
        clpad_text_append(&out, log, (size_t)(at - log));
        char *end;
        unsigned long line = strtoul(at + strlen(whole_text), &end, 10);
        if (line > generated)
            clpad_text_printf(&out, "%s:%lu", file_name_of(source), line - generated);
        else
            clpad_text_append(&out, at, (size_t)(end - at));
        log = end;
    }
    clpad_text_puts(&out, log);
    return clpad_text_take(&out);
}

char *clpad_describing_source(const clpad_source *source) {
    clpad_text out = {0};
    clpad_text_puts(&out, "#define CLPAD_DESCRIBING\n");
    clpad_text_puts(&out, clpad_macros_source);
    write_user_source(&out, source);
    return clpad_text_take(&out);
}

static bool is_spilled(const clpad_form *form, size_t index) { return form->spilled >> index & 1; }

/* Of the arrays in one place; 0 if it has none. */
static uint64_t strictest_alignment(const clpad_signature *s, const clpad_form *form, bool spilled) {
    uint64_t alignment = 0;
    for (size_t i = 0; i < s->array_count; i++)
        if (is_spilled(form, i) == spilled && s->arrays[i].alignment > alignment) alignment = s->arrays[i].alignment;
    return alignment;
}

/* A driver may align a local argument for its declared type and no more. */
static const char *type_aligned_to(uint64_t alignment) {
    static const char *const types[] = {"uchar", "ushort", "uint", "uint2", "uint4", "uint8", "uint16", "ulong16"};
    return types[__builtin_ctzll(alignment < CLPAD_TYPE_ALIGNMENT ? alignment : CLPAD_TYPE_ALIGNMENT)];
}

/* Kernels may share array names, and so helpers; the target is written first and decides. */
static void write_names(clpad_text *out, const clpad_signature *s, const clpad_form *form) {
    for (size_t i = 0; i < s->array_count; i++) {
        const char *name = s->arrays[i].name;
        clpad_text_printf(out, "#ifndef clpad_space_%s\n#define clpad_space_%s %s\n", name, name,
                          is_spilled(form, i) ? "__global" : "__local");
        clpad_text_printf(out, "#define clpad_parameters_%s uint2 clpad_shape_%s\n#endif\n", name, name);
    }
}

static void write_hidden_parameters(clpad_text *out, const clpad_signature *s, const clpad_form *form) {
    const char *last = s->arrays[s->array_count - 1].name;
    uint64_t alignment = strictest_alignment(s, form, false);
    clpad_text_printf(out, "#undef clpad_parameters_%s\n#define clpad_parameters_%s uint%d clpad_shape_%s", last, last,
                      form->spilled ? 8 : 2, last);
    if (form->spilled) clpad_text_puts(out, ", __global uint *clpad_pool, uint clpad_slot_bytes");
    if (alignment && !form->static_bytes)
        clpad_text_printf(out, ", __local %s *clpad_block", type_aligned_to(alignment));
    clpad_text_puts(out, "\n");
}

static void write_round_up(clpad_text *out, const char *pointer, uint64_t alignment) {
    if (alignment > CLPAD_TYPE_ALIGNMENT)
        clpad_text_printf(out, "    %s += -(size_t)%s & %" PRIu64 "; \\\n", pointer, pointer, alignment - 1);
}

static void write_bases(clpad_text *out, const clpad_signature *s, const clpad_form *form) {
    uint64_t alignment = strictest_alignment(s, form, false);
    if (form->static_bytes)
        clpad_text_printf(out,
                          "    __local uchar clpad_block[%" PRIu64 "] __attribute__((__aligned__(%" PRIu64 "))); \\\n",
                          form->static_bytes, alignment < CLPAD_TYPE_ALIGNMENT ? alignment : CLPAD_TYPE_ALIGNMENT);
    if (alignment) {
        clpad_text_puts(out, "    __local uchar *clpad_in_local = (__local uchar *)clpad_block; \\\n");
        write_round_up(out, "clpad_in_local", alignment);
    }
    if (!form->spilled) return;
    clpad_text_printf(out,
                      "    clpad_hold_slot(clpad_shape_%s) \\\n"
                      "    __global uchar *clpad_slot_0 = (__global uchar *)clpad_pool + %d; \\\n",
                      s->arrays[s->array_count - 1].name, CLPAD_LOCK_BYTES);
    write_round_up(out, "clpad_slot_0", strictest_alignment(s, form, true));
    clpad_text_puts(
        out,
        "    __global uchar *clpad_in_pool = \\\n"
        "        clpad_group_memory(clpad_slot_0 + (size_t)clpad_slot * clpad_slot_bytes, clpad_slot_bytes); \\\n");
}

/* The count, and the pointer up to its initialiser. */
static void write_declarations(clpad_text *out, const clpad_declaration *a) {
    clpad_text_printf(out, "    const uint clpad_count_%s __attribute__((__unused__)) = clpad_shape_%s.s0; \\\n",
                      a->name, a->name);
    clpad_text_printf(out,
                      "    %sclpad_space_%s %s *%s%s __attribute__((__unused__)) = ", a->is_volatile ? "volatile " : "",
                      a->name, a->type, a->per_item ? "clpad_items_" : "", a->name);
}

static void write_target_begin(clpad_text *out, const clpad_signature *s, const clpad_form *form) {
    clpad_text_printf(out, "#define clpad_begin_%s \\\n", s->name);
    write_bases(out, s, form);
    for (size_t i = 0; i < s->array_count; i++) {
        const clpad_declaration *a = &s->arrays[i];
        write_declarations(out, a);
        clpad_text_printf(out,
                          "(clpad_space_%s %s *)clpad_%sarray(%s + clpad_shape_%s.s1, clpad_count_%s * %" PRIu64
                          "u%s, \"%s\")%s; \\\n",
                          a->name, a->type, a->per_item ? "interleaved_" : "",
                          is_spilled(form, i) ? "clpad_in_pool" : "clpad_in_local", a->name, a->name, a->element_size,
                          a->per_item ? " * clpad_stride" : "", a->name, a->per_item ? " + clpad_item" : "");
    }
    clpad_text_puts(out, "    clpad_next_state (void)clpad_kernel_begun_twice\n");
}

uint64_t clpad_padding_step(const clpad_sized_array *a) {
    uint64_t natural = a->element_size & -a->element_size;
    return a->alignment > natural ? a->alignment / natural : 1;
}

/* A compiled file declares each array's pointer itself, where the user declared the array. */
static void write_storage(clpad_text *out, const clpad_sized_array *a, bool spilled) {
    const char *name = a->name;
    clpad_text_printf(out, "#ifndef clpad_layout_%s\n#define clpad_layout_%s clpad_shape_%s\n#endif\n", name, name,
                      name);
    clpad_text_printf(out,
                      "#define clpad_storage_%s(label) clpad_%s(clpad_space_%s, %s, label, %" PRIu64 "u, %" PRIu64
                      "u, clpad_layout_%s)\n",
                      name, clpad_storage_names[a->storage], name, spilled ? "clpad_in_pool" : "clpad_in_local",
                      a->element_size, clpad_padding_step(a), name);
}

static void write_compiled_begin(clpad_text *out, const clpad_source *source, const clpad_form *form) {
    const clpad_manifest *m = source->manifest;
    clpad_text_printf(out, "#define CLPAD_KERNEL %" PRIu64 "\n", m->version);
    clpad_text_puts(out, form->constants ? form->constants : "#define clpad_fix_arguments\n");
    clpad_text_puts(out, clpad_compiled_source);
    for (size_t i = 0; i < m->array_count; i++) write_storage(out, &m->arrays[i], is_spilled(form, i));
    if (!m->version) return;
    clpad_text_printf(out, "#define clpad_begin_%s clpad_fix_arguments \\\n", m->name);
    write_bases(out, source->target, form);
    clpad_text_puts(out, "    clpad_next_state (void)clpad_kernel_begun_twice\n");
}

/* The other kernels must compile, and are never run from this program. */
static void write_other_begin(clpad_text *out, const clpad_signature *s) {
    clpad_text_printf(out, "#define clpad_begin_%s \\\n", s->name);
    for (size_t i = 0; i < s->array_count; i++) {
        write_declarations(out, &s->arrays[i]);
        clpad_text_puts(out, "0; \\\n");
    }
    clpad_text_puts(out, "    (void)0\n");
}

static void write_slot_code(clpad_text *out, const clpad_source *source, const clpad_form *form) {
    bool shared = false;
    for (size_t i = 0; i < source->target->array_count; i++)
        shared |= is_spilled(form, i) && !source->target->arrays[i].per_item;
    if (shared) clpad_text_puts(out, "#define CLPAD_SHARED_IN_POOL\n");
    clpad_text_printf(out, "#define CLPAD_PTX_CAPABILITY %u\n#define CLPAD_SPIRV_FENCE %u\n#define CLPAD_CPU %u\n",
                      source->facts.ptx_capability, source->facts.needs_spirv_fence, source->facts.is_cpu);
    clpad_text_printf(out, "#define CLPAD_MOST_SLOTS %d\n#define CLPAD_HAS_SPARES %d\n", CLPAD_MOST_SLOTS,
                      form->has_spares);
    clpad_text_puts(out, clpad_slots_source);
}

char *clpad_variant_source(const clpad_source *source, const clpad_form *form) {
    const clpad_signature *target = source->target;
    clpad_text out = {0};
    if (form->is_trial) clpad_text_puts(&out, CLPAD_TRIAL_MARK);
    if (form->stride) clpad_text_printf(&out, "#define clpad_stride %zu\n", form->stride);
    clpad_text_puts(&out, clpad_macros_source);
    if (form->spilled) write_slot_code(&out, source, form);
    write_names(&out, target, form);
    if (target->array_count) write_hidden_parameters(&out, target, form);
    if (source->manifest)
        write_compiled_begin(&out, source, form);
    else
        write_target_begin(&out, target, form);
    for (const clpad_signature *s = source->kernels; s < source->kernels + source->kernel_count; s++) {
        if (s == target) continue;
        write_names(&out, s, &(clpad_form){.spilled = form->others_spilled ? ~(clpad_array_set)0 : 0});
        write_other_begin(&out, s);
    }
    write_user_source(&out, source);
    /* A kernel whose CLPAD_BEGIN names another would get null pointers. */
    if (target->array_count)
        clpad_text_printf(
            &out, "#ifdef clpad_kernel_begun_twice\n#error \"kernel '%s' must start with CLPAD_BEGIN(%s);\"\n#endif\n",
            target->name, target->name);
    return clpad_text_take(&out);
}
