/* A kernel's life, and the arguments, counts and pins that the user sets on it. */
#include "library/kernel.h"

#include "cl/driver.h"
#include "cl/probe.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *keep_string(clpad_kernel *k, const char *string) {
    return clpad_arena_copy(&k->arena, string, strlen(string));
}

static void read_device_limits(clpad_kernel *k, const clpad_options *options) {
    clpad_limits *l = &k->limits;
    l->proven = l->reported = clpad_device_number(k->device, CL_DEVICE_LOCAL_MEM_SIZE);
    l->local_cap = options->local_limit ? options->local_limit : UINT64_MAX;
    l->units = clpad_device_number(k->device, CL_DEVICE_MAX_COMPUTE_UNITS);
    l->device_group = clpad_device_number(k->device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    if (clGetDeviceInfo(k->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof l->item_sizes, l->item_sizes, NULL))
        l->item_sizes[0] = l->item_sizes[1] = l->item_sizes[2] = 1;
    uint64_t largest = clpad_device_number(k->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    l->pool = options->pool_limit ? options->pool_limit : clpad_device_number(k->device, CL_DEVICE_GLOBAL_MEM_SIZE) / 8;
    if (l->pool > largest) l->pool = largest;

    /* Without the probe's word, assume the worst. */
    clpad_argument_facts facts;
    if (options->no_probe || clpad_probe_arguments(k->device, &facts))
        facts = (clpad_argument_facts){.reserved = CLPAD_TYPE_ALIGNMENT, .alignment = CLPAD_TYPE_ALIGNMENT};
    l->reserved = facts.reserved;
    l->alignment = facts.alignment;
    uint64_t proven;
    if (!options->no_probe && k->source.facts.static_limit_is_soft && l->local_cap > l->reported &&
        !clpad_probe_static_limit(k->device, &proven) && proven > l->reported)
        l->proven = proven;
}

static cl_int read_kernel_limits(clpad_kernel *k) {
    clpad_limits *l = &k->limits;
    cl_kernel kernel = k->active->kernel;
    l->own = clpad_static_local_bytes(k, k->active);
    cl_int error = clGetKernelWorkGroupInfo(kernel, k->device, CL_KERNEL_WORK_GROUP_SIZE, sizeof l->kernel_group,
                                            &l->kernel_group, NULL);
    if (!error)
        error = clGetKernelWorkGroupInfo(kernel, k->device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof l->required,
                                         l->required, NULL);
    return error ? CLPAD_FAIL_DRIVER(error, "kernel '%s': cannot query its group size", k->source.target->name)
                 : CL_SUCCESS;
}

static cl_int set_up(clpad_kernel *k, const char *source, const char *name, const clpad_options *options) {
    k->source.text = keep_string(k, source);
    k->source.file_name = options->file_name ? keep_string(k, options->file_name) : NULL;
    k->build_options = keep_string(k, options->build_options ? options->build_options : "");
    if (!k->source.text || !k->build_options || (options->file_name && !k->source.file_name))
        return CLPAD_FAIL_MEMORY();
    k->source.facts = clpad_driver_of(k->device).facts;
    cl_int error = clpad_is_compiled(source) ? clpad_describe_compiled(k, name) : clpad_describe(k, name);
    if (error) return error;

    const clpad_signature *s = k->source.target;
    for (size_t i = 0; i < s->array_count; i++)
        k->arrays[i] = (clpad_plan_array){.element_size = s->arrays[i].element_size,
                                          .alignment = s->arrays[i].alignment,
                                          .per_item = s->arrays[i].per_item};
    k->arguments = clpad_arena_alloc(&k->arena, s->parameter_count, sizeof *k->arguments);
    k->unset_arguments = s->parameter_count;
    k->pool = clpad_pool_create(k->context, k->device);
    if (!k->arguments || !k->pool) return CLPAD_FAIL_MEMORY();

    read_device_limits(k, options);
    error = clpad_get_variant(k, &(clpad_form){0}, &k->active);
    return error ? error : read_kernel_limits(k);
}

cl_int clpad_create(cl_context context, cl_device_id device, const char *source, const char *name,
                    const clpad_options *options, clpad_kernel **kernel) {
    static const clpad_options defaults;
    if (kernel) *kernel = NULL;
    if (!context || !device || !source || !name || !kernel)
        return CLPAD_FAIL_NULL("context, device, source, name and kernel");
    if (!options) options = &defaults;
    if (memcmp(options->reserved, defaults.reserved, sizeof defaults.reserved) != 0)
        return CLPAD_FAIL(CL_INVALID_VALUE,
                          "clpad_create: options.reserved is not zero; start from `clpad_options options = {0}`");

    cl_int error = clRetainContext(context);
    if (error) return CLPAD_FAIL_DRIVER(error, "cannot retain the context");
    clpad_kernel *k = calloc(1, sizeof *k);
    if (!k) {
        clReleaseContext(context);
        return CLPAD_FAIL_MEMORY();
    }
    pthread_mutex_init(&k->mutex, NULL);
    k->context = context;
    k->device = device;
    error = set_up(k, source, name, options);
    if (error)
        clpad_release(k);
    else
        *kernel = k;
    return error;
}

void clpad_release(clpad_kernel *k) {
    if (!k) return;
    clpad_end_lease(k, false);
    clpad_pool_destroy(k->pool);
    for (clpad_variant *v = k->variants; v; v = v->next) clReleaseKernel(v->kernel);
    for (size_t i = 0; k->arguments && i < k->source.target->parameter_count; i++) free(k->arguments[i].value);
    clReleaseContext(k->context);
    clpad_arena_free(&k->arena);
    pthread_mutex_destroy(&k->mutex);
    free(k);
}

static bool copy_value(clpad_argument *a, size_t size, const void *value) {
    if (!value || a->size != size) {
        free(a->value);
        a->value = NULL;
    }
    a->size = size;
    if (!value) return true;
    if (!a->value) a->value = malloc(size ? size : 1);
    if (a->value) memmove(a->value, value, size);
    return a->value;
}

cl_int clpad_store_argument(clpad_kernel *k, cl_uint index, size_t size, const void *value) {
    const clpad_signature *s = k->source.target;
    if (!k->sizing && index >= s->parameter_count && index - s->parameter_count < s->array_count)
        return CLPAD_FAIL(CL_INVALID_ARG_INDEX, "kernel '%s': parameter %u is the array '%s'; use clpad_set_count",
                          s->name, index, s->arrays[index - s->parameter_count].name);
    if (index >= s->parameter_count)
        return CLPAD_FAIL(CL_INVALID_ARG_INDEX, "kernel '%s' has no argument %u: it takes %zu", s->name, index,
                          s->parameter_count);

    clpad_argument *a = &k->arguments[index];
    a->moved_size = size;
    if (s->parameters[index].kind == CLPAD_PARAMETER_MOVED && size) size = 1;
    if (s->parameters[index].kind == CLPAD_PARAMETER_LOCAL && (!a->stamp || a->size != size))
        k->bound = k->picked.valid = false;
    if (a->stamp) k->unset_arguments++;
    a->stamp = 0;
    cl_int error = clSetKernelArg(k->active->kernel, index, size, value);
    if (error)
        return CLPAD_FAIL_DRIVER(error, "kernel '%s': cannot set argument %u, '%s', to %zu bytes", s->name, index,
                                 s->parameters[index].name, size);
    if (!copy_value(a, size, value)) return CLPAD_FAIL_MEMORY();
    a->stamp = k->active->stamp = ++k->clock;
    k->unset_arguments--;
    return CL_SUCCESS;
}

cl_int clpad_set_arg(clpad_kernel *k, cl_uint index, size_t size, const void *value) {
    if (!k) return CLPAD_FAIL_NULL("kernel");
    pthread_mutex_lock(&k->mutex);
    cl_int error = clpad_store_argument(k, index, size, value);
    pthread_mutex_unlock(&k->mutex);
    return error;
}

cl_int clpad_find_array(const clpad_kernel *k, const char *name, size_t *index) {
    const clpad_signature *s = k->source.target;
    for (*index = 0; *index < s->array_count; ++*index)
        if (!strcmp(s->arrays[*index].name, name)) return CL_SUCCESS;
    clpad_text names = {0};
    for (size_t i = 0; i < s->array_count; i++) clpad_text_printf(&names, "%s'%s'", i ? ", " : "", s->arrays[i].name);
    clpad_set_error("kernel '%s' has no array '%s'; it has %s", s->name, name,
                    s->array_count ? clpad_text_string(&names) : "none");
    clpad_text_free(&names);
    return CL_INVALID_VALUE;
}

static cl_int store_count(clpad_kernel *k, size_t index, size_t count) {
    clpad_array_set bit = (clpad_array_set)1 << index;
    clpad_plan_array *array = &k->arrays[index];
    if (k->counted & bit && array->count == count) return CL_SUCCESS;
    k->bound = k->picked.valid = false;
    k->counted &= ~bit;
    if (count > CLPAD_MOST_SLOT_BYTES / array->element_size)
        return CLPAD_FAIL(CL_INVALID_BUFFER_SIZE,
                          "kernel '%s': array '%s' is too large: %zu elements of %" PRIu64
                          " bytes, where a group can have %" PRIu64 " bytes",
                          k->source.target->name, k->source.target->arrays[index].name, count, array->element_size,
                          CLPAD_MOST_SLOT_BYTES);
    array->count = count;
    k->counted |= bit;
    return CL_SUCCESS;
}

cl_int clpad_set_count(clpad_kernel *k, const char *array, size_t count) {
    if (!k || !array) return CLPAD_FAIL_NULL("kernel and array");
    size_t index;
    pthread_mutex_lock(&k->mutex);
    cl_int error = clpad_find_array(k, array, &index);
    if (!error && k->sizing)
        error = CLPAD_FAIL(CL_INVALID_OPERATION, "kernel '%s': array '%s' has its size from the kernel's own formula",
                           k->source.target->name, array);
    if (!error) error = store_count(k, index, count);
    pthread_mutex_unlock(&k->mutex);
    return error;
}

cl_int clpad_set_place(clpad_kernel *k, const char *array, clpad_place place) {
    if (!k) return CLPAD_FAIL_NULL("kernel");
    if ((unsigned)place > CLPAD_POOL)
        return CLPAD_FAIL(CL_INVALID_VALUE, "clpad_set_place: %d is not a place", (int)place);
    size_t index = 0;
    pthread_mutex_lock(&k->mutex);
    cl_int error = array ? clpad_find_array(k, array, &index) : CL_SUCCESS;
    if (!error) {
        clpad_array_set which = array ? (clpad_array_set)1 << index : clpad_all_arrays(k);
        if (k->sizing) which = clpad_with_ties(k, which) & ~k->sizing->pinned;
        k->pinned_local = (k->pinned_local & ~which) | (place == CLPAD_LOCAL ? which : 0);
        k->pinned_pool = (k->pinned_pool & ~which) | (place == CLPAD_POOL ? which : 0);
        k->bound = k->picked.valid = false;
    }
    pthread_mutex_unlock(&k->mutex);
    return error;
}
