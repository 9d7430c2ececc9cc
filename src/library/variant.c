/* Builds a kernel's programs: one that describes it, and a variant for each form that it runs in, which is kept. */
#include "library/kernel.h"

#include "cl/driver.h"

#include <stdlib.h>
#include <string.h>

/* `text`, `options` and `heading`, which opens the message of a failure, may be NULL for lack of memory. */
static cl_int build(const clpad_kernel *k, const char *text, const char *options, const char *heading,
                    cl_program *program) {
    if (!text || !options || !heading) return CLPAD_FAIL_MEMORY();
    cl_int error;
    *program = clCreateProgramWithSource(k->context, 1, &text, NULL, &error);
    if (error) return CLPAD_FAIL_DRIVER(error, "cannot create a program");
    error = clBuildProgram(*program, 1, &k->device, options, NULL, NULL);
    if (!error) return CL_SUCCESS;
    char *drivers = clpad_program_log(*program, k->device),
         *users = drivers ? clpad_users_log(&k->source, text, drivers) : NULL;
    clpad_set_error("%s: %s (%d)\n%s", heading, clpad_opencl_error_name(error), error, users ? users : "");
    free(drivers);
    free(users);
    clReleaseProgram(*program);
    return error;
}

static cl_int find_target(clpad_source *source, const char *name) {
    clpad_text names = {0};
    for (size_t i = 0; i < source->kernel_count; i++) {
        if (!strcmp(source->kernels[i].name, name)) source->target = &source->kernels[i];
        clpad_text_printf(&names, "%s'%s'", i ? ", " : "", source->kernels[i].name);
    }
    if (!source->target)
        clpad_set_error("the source has no kernel '%s'; it has %s", name, names.length ? names.data : "none");
    clpad_text_free(&names);
    return source->target ? CL_SUCCESS : CL_INVALID_KERNEL_NAME;
}

cl_int clpad_describe(clpad_kernel *k, const char *name) {
    cl_program program;
    char *options = clpad_format("-cl-kernel-arg-info %s", k->build_options),
         *text = clpad_describing_source(&k->source);
    cl_int error = build(k, text, options, "the source does not build", &program);
    free(options);
    free(text);
    if (error) return error;
    clpad_signature *kernels = NULL;
    error = clpad_read_signatures(program, &k->arena, &kernels, &k->source.kernel_count);
    /* Asked of this program, since a source's kernels share it and the driver may have to compile them all. */
    clpad_driver driver = clpad_driver_of(k->device);
    if (driver.uncounted_local_bytes) k->limits.own = driver.uncounted_local_bytes(program, k->device, name);
    clReleaseProgram(program);
    k->source.kernels = kernels;
    return error ? error : find_target(&k->source, name);
}

static char *failure_heading(const clpad_signature *s, const clpad_form *form) {
    clpad_text text = {0};
    clpad_text_printf(&text, "kernel '%s' does not build", s->name);
    const char *joint = " with";
    for (size_t i = 0; i < s->array_count; i++) {
        if (!(form->spilled >> i & 1)) continue;
        clpad_text_printf(&text, "%s '%s'", joint, s->arrays[i].name);
        joint = ",";
    }
    if (form->spilled)
        clpad_text_puts(&text,
                        " in the pool (declare pointers into an array with CLPAD_SPACE, or pin it to CLPAD_LOCAL)");
    return clpad_text_take(&text);
}

static bool same_form(const clpad_form *a, const clpad_form *b) {
    return a->spilled == b->spilled && a->static_bytes == b->static_bytes && a->stride == b->stride &&
           a->others_spilled == b->others_spilled && a->has_spares == b->has_spares &&
           !strcmp(a->constants ? a->constants : "", b->constants ? b->constants : "");
}

cl_int clpad_get_variant(clpad_kernel *k, const clpad_form *form, clpad_variant **variant) {
    for (*variant = k->variants; *variant; *variant = (*variant)->next)
        if (same_form(&(*variant)->form, form)) return CL_SUCCESS;

    const clpad_signature *s = k->source.target;
    cl_program program;
    char *heading = failure_heading(s, form), *text = clpad_variant_source(&k->source, form);
    cl_int error = build(k, text, k->build_options, heading, &program);
    free(heading);
    free(text);
    if (error) return error;
    cl_kernel kernel = clCreateKernel(program, s->name, &error);
    clReleaseProgram(program);
    if (error) return CLPAD_FAIL_DRIVER(error, "cannot create kernel '%s'", s->name);
    *variant = clpad_arena_alloc(&k->arena, 1, sizeof **variant);
    const char *constants =
        form->constants ? clpad_arena_copy(&k->arena, form->constants, strlen(form->constants)) : NULL;
    if (!*variant || (form->constants && !constants)) {
        clReleaseKernel(kernel);
        return CLPAD_FAIL_MEMORY();
    }
    **variant = (clpad_variant){.next = k->variants, .form = *form, .kernel = kernel};
    (*variant)->form.constants = constants;
    k->variants = *variant;
    return CL_SUCCESS;
}

/* Only until the variant is given local arguments, which the query counts too. */
uint64_t clpad_static_local_bytes(const clpad_kernel *k, const clpad_variant *variant) {
    cl_ulong bytes = 0;
    clGetKernelWorkGroupInfo(variant->kernel, k->device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    return bytes;
}

cl_int clpad_activate(clpad_kernel *k, clpad_variant *variant) {
    const clpad_signature *s = k->source.target;
    for (cl_uint i = 0; i < s->parameter_count; i++) {
        const clpad_argument *a = &k->arguments[i];
        cl_int error = a->stamp > variant->stamp ? clpad_pass_argument(variant->kernel, i, a->size, a->value, a->is_svm)
                                                 : CL_SUCCESS;
        if (error)
            return CLPAD_FAIL_DRIVER(error, "kernel '%s': cannot set argument %u, '%s', again", s->name, i,
                                     s->parameters[i].name);
    }
    variant->stamp = k->clock;
    k->active = variant;
    return CL_SUCCESS;
}
