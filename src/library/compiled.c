/* Kernels of a file that clpad compile wrote. The manifest takes the place of the describing build, and its formulas
 * that of clpad_set_count.
 *
 * A loop over a run-time size cannot be unrolled, nor its loads merged. So the first few sets of sizes each get a
 * variant in which they are constants, and any others share the general one. */
#include "library/kernel.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Compilers give a declared array more alignment than its type needs, and kernels that cast to vectors rely on it. */
enum { LEAST_ALIGNMENT = 16, MOST_EXACT_VARIANTS = 4 };

static void tie_arrays(clpad_kernel *k) {
    clpad_sizing *z = k->sizing;
    for (size_t i = 0; i < z->manifest.array_count; i++) {
        const clpad_sized_array *a = &z->manifest.arrays[i];
        clpad_array_set tied = z->ties[a->beside] | (clpad_array_set)1 << i;
        for (size_t other = 0; other <= i; other++)
            if (tied >> other & 1) z->ties[other] = tied;
        if (a->pinned) z->pinned |= (clpad_array_set)1 << i;
    }
    k->pinned_local = z->pinned = clpad_with_ties(k, z->pinned);
}

static cl_int read_manifest(clpad_kernel *k, const char *name) {
    static const cl_int codes[] = {CL_SUCCESS, CL_INVALID_KERNEL_NAME, CL_INVALID_KERNEL_DEFINITION,
                                   CL_OUT_OF_HOST_MEMORY};
    clpad_text trouble = {0};
    cl_int error = codes[clpad_manifest_read(k->source.text, name, &k->arena, &k->sizing->manifest, &trouble)];
    if (error) clpad_set_error("%s", clpad_text_string(&trouble));
    clpad_text_free(&trouble);
    return error;
}

cl_int clpad_describe_compiled(clpad_kernel *k, const char *name) {
    clpad_sizing *z = k->sizing = clpad_arena_alloc(&k->arena, 1, sizeof *z);
    cl_int error = z ? read_manifest(k, name) : CLPAD_FAIL_MEMORY();
    if (error) return error;
    const clpad_manifest *m = &z->manifest;
    clpad_signature *s = clpad_arena_alloc(&k->arena, 1, sizeof *s);
    clpad_declaration *arrays = clpad_arena_alloc(&k->arena, m->array_count, sizeof *arrays);
    z->values = clpad_arena_alloc(&k->arena, m->definition_count, sizeof *z->values);
    if (!s || !arrays || !z->values) return CLPAD_FAIL_MEMORY();
    for (size_t i = 0; i < m->array_count; i++) {
        const clpad_sized_array *a = &m->arrays[i];
        arrays[i] = (clpad_declaration){.name = a->name,
                                        .type = a->type,
                                        .element_size = a->element_size,
                                        .alignment = a->alignment > LEAST_ALIGNMENT ? a->alignment : LEAST_ALIGNMENT,
                                        .per_item = a->storage != CLPAD_STORAGE_SHARED};
    }
    *s = (clpad_signature){m->name, m->parameters, arrays, m->parameter_count, m->array_count};
    k->source.kernels = k->source.target = s;
    k->source.kernel_count = 1;
    k->source.manifest = m;
    tie_arrays(k);
    return CL_SUCCESS;
}

static cl_int read_input(const clpad_kernel *k, const clpad_definition *d, clpad_value *value) {
    const clpad_argument *a = &k->arguments[d->parameter];
    const clpad_parameter *p = &k->source.target->parameters[d->parameter];
    uint64_t bits = p->kind == CLPAD_PARAMETER_MOVED ? a->moved_size : 0;
    if (!a->stamp || (p->kind != CLPAD_PARAMETER_MOVED && (!a->value || d->offset + d->type.size > a->size)))
        return CLPAD_FAIL(CL_INVALID_KERNEL_ARGS, "kernel '%s': argument %zu, '%s', which sizes an array, is %s",
                          k->source.target->name, d->parameter, p->name, a->stamp ? "too short" : "not set");
    if (p->kind != CLPAD_PARAMETER_MOVED) {
        memcpy(&bits, (const char *)a->value + d->offset, d->type.size);
        if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) bits >>= 64 - 8 * d->type.size;
    }
    *value = clpad_value_of(d->type, bits);
    return CL_SUCCESS;
}

static void unbind(clpad_kernel *k) { k->sizing->sized = k->bound = false; }

static cl_int read_inputs(clpad_kernel *k) {
    clpad_sizing *z = k->sizing;
    for (size_t i = 0; i < z->manifest.definition_count; i++) {
        uint64_t before = z->values[i].bits;
        const clpad_definition *d = &z->manifest.definitions[i];
        cl_int error = d->formula ? CL_SUCCESS : read_input(k, d, &z->values[i]);
        if (error) return error;
        if (z->values[i].bits != before) unbind(k);
    }
    return CL_SUCCESS;
}

static cl_int read_range(clpad_kernel *k, const clpad_launch_sizes *range) {
    clpad_sizing *z = k->sizing;
    bool uses_local = z->manifest.uses_local_size;
    if (z->range.dimensions != range->dimensions) z->sized = false;
    z->range.dimensions = range->dimensions;
    for (size_t d = 0; d < 3; d++) {
        bool used = d < range->dimensions;
        uint64_t offset = used && range->offset ? range->offset[d] : 0, global = used ? range->global[d] : 1,
                 local = used && uses_local ? range->local[d] : 1;
        /* The last group would be smaller than the others, and its formulas would give other sizes. */
        if (!local || global % local)
            return CLPAD_FAIL(CL_INVALID_WORK_GROUP_SIZE,
                              "kernel '%s' sizes an array by its work-group, so the local size %" PRIu64
                              " must divide the global size %" PRIu64,
                              z->manifest.name, local, global);
        if (local != z->range.local[d]) unbind(k);
        if (offset != z->range.offset[d] || global != z->range.global[d]) z->sized = false;
        z->range.offset[d] = offset;
        z->range.global[d] = global;
        z->range.local[d] = local;
    }
    return CL_SUCCESS;
}

static void set_count(clpad_kernel *k, size_t index, uint64_t count) {
    clpad_sizing *z = k->sizing;
    const clpad_sized_array *a = &z->manifest.arrays[index];
    if (count != z->counts[index]) k->bound = k->picked.valid = false;
    uint64_t step = clpad_padding_step(a);
    z->counts[index] = count;
    k->arrays[index].count = a->storage == CLPAD_STORAGE_CONTIGUOUS ? ((count + step - 1) / step | 1) * step : count;
}

cl_int clpad_size_arrays(clpad_kernel *k, const clpad_launch_sizes *range) {
    clpad_sizing *z = k->sizing;
    cl_int error = read_inputs(k);
    if (!error) error = read_range(k, range);
    if (error || (z->sized && !z->manifest.uses_outside)) return error;
    clpad_reading reading;
    clpad_start_reading(&reading, k, range);
    uint64_t counts[CLPAD_MOST_ARRAYS];
    clpad_text trouble = {0};
    z->culprit = clpad_manifest_size(&z->manifest, &z->range, &reading.outside, z->values, counts, &trouble);
    if (z->culprit)
        clpad_set_error("%s:%" PRIu64 ": kernel '%s': %s", z->culprit->file, z->culprit->line, z->manifest.name,
                        clpad_text_string(&trouble));
    clpad_text_free(&trouble);
    z->sized = !z->culprit;
    for (size_t i = 0; z->sized && i < z->manifest.array_count; i++) set_count(k, i, counts[i]);
    k->counted = z->sized ? clpad_all_arrays(k) : 0;
    return z->sized ? CL_SUCCESS : CL_INVALID_BUFFER_SIZE;
}

cl_int clpad_size_for_group(clpad_kernel *k, size_t group_size) {
    cl_int error = k->sizing ? clpad_check_group_size(k, group_size) : CL_SUCCESS;
    if (!k->sizing || error) return error;
    const clpad_ndrange *last = &k->sizing->range;
    size_t offset[3], global[3], local[3];
    for (size_t d = 0; d < 3; d++) {
        offset[d] = last->offset[d];
        global[d] = last->global[d];
        local[d] = last->local[d];
    }
    if (last->dimensions && (!k->sizing->manifest.uses_local_size || local[0] * local[1] * local[2] == group_size))
        return clpad_size_arrays(k, &(clpad_launch_sizes){.dimensions = last->dimensions, offset, global, local});
    const size_t *required = k->limits.required, *group = required[0] ? required : &group_size;
    return clpad_size_arrays(k, &(clpad_launch_sizes){.dimensions = required[0] ? 3 : 1, NULL, group, group});
}

static void write_constants(clpad_text *out, const clpad_sizing *z, const clpad_placement *p) {
    const clpad_manifest *m = &z->manifest;
    clpad_text_puts(out, "#define clpad_fix_arguments");
    for (size_t i = 0; i < m->definition_count; i++) {
        const clpad_definition *d = &m->definitions[i];
        if (!d->formula && !d->type.is_real && !strcmp(m->names[i], m->parameters[d->parameter].name))
            clpad_text_printf(out, " %s = (%s)%" PRIu64 "UL;", m->names[i], clpad_scalar_name(d->type),
                              z->values[i].bits);
    }
    clpad_text_puts(out, "\n");
    for (size_t d = 0; d < 3 && m->uses_local_size; d++)
        clpad_text_printf(out, "#define clpad_local_%zu %" PRIu64 "\n", d, z->range.local[d]);
    for (size_t i = 0; i < m->array_count; i++)
        clpad_text_printf(out, "#define clpad_layout_%s (uint2)(%" PRIu64 "u, %" PRIu64 "u)\n", m->arrays[i].name,
                          z->counts[i], p->layout.offsets[i]);
}

char *clpad_constants_for(const clpad_kernel *k, const clpad_placement *placement) {
    if (!k->sizing->manifest.array_count) return NULL;
    clpad_text text = {0};
    write_constants(&text, k->sizing, placement);
    size_t others = 0;
    bool known = false;
    for (const clpad_variant *v = k->variants; v; v = v->next) {
        others += v->form.constants != NULL;
        known |= v->form.constants && !strcmp(v->form.constants, clpad_text_string(&text));
    }
    if (known || others < MOST_EXACT_VARIANTS) return clpad_text_take(&text);
    clpad_text_free(&text);
    return NULL;
}
