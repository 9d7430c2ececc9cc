/* The making and releasing of a kernel. */
#include "library/kernel.h"

#include "cl/driver.h"
#include "cl/probe.h"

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
    if (!l->own) l->own = clpad_static_local_bytes(k, k->active);
    if (!l->own && k->sizing) l->own = k->sizing->manifest.own_local_bytes;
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
