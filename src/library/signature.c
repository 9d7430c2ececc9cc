/* In the describing build, each array is three parameters (see library/macros.cl): a pointer that has its type,
 * a marker that is named after it and points to char[size][alignment], and its count. Reading these through
 * clGetKernelArgInfo needs no parser and no launch, and holds for any macros and includes that the source uses. */
#include "library/signature.h"

#include "library/error.h"
#include "library/plan/layout.h"

#include <stdlib.h>
#include <string.h>

#define IDENTIFIER "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum { PARAMETERS_PER_ARRAY = 3, TYPE_PIPE = 1 << 3 };

typedef struct {
    char *name, *type;
    cl_kernel_arg_address_qualifier space;
    cl_kernel_arg_access_qualifier access;
    cl_kernel_arg_type_qualifier qualifiers;
} argument_info;

static cl_int read_string(cl_kernel kernel, cl_uint index, cl_kernel_arg_info what, clpad_arena *arena, char **string) {
    size_t size = 0;
    cl_int error = clGetKernelArgInfo(kernel, index, what, 0, NULL, &size);
    if (error) return error;
    *string = clpad_arena_alloc(arena, size + 1, 1);
    return *string ? clGetKernelArgInfo(kernel, index, what, size, *string, NULL) : CL_OUT_OF_HOST_MEMORY;
}

static cl_int read_argument(cl_kernel kernel, cl_uint i, clpad_arena *arena, argument_info *a) {
    cl_int error = read_string(kernel, i, CL_KERNEL_ARG_NAME, arena, &a->name);
    if (!error) error = read_string(kernel, i, CL_KERNEL_ARG_TYPE_NAME, arena, &a->type);
    if (!error)
        error = clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof a->space, &a->space, NULL);
    if (!error)
        error = clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof a->access, &a->access, NULL);
    if (!error)
        error = clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof a->qualifiers, &a->qualifiers, NULL);
    return error;
}

static clpad_parameter_kind kind_of(const argument_info *a) {
    if (a->space == CL_KERNEL_ARG_ADDRESS_LOCAL) return CLPAD_PARAMETER_LOCAL;
    if (a->qualifiers & TYPE_PIPE) return CLPAD_PARAMETER_OPAQUE;
    if (clpad_starts_with(a->type, "image") && a->access != CL_KERNEL_ARG_ACCESS_NONE)
        return a->access == CL_KERNEL_ARG_ACCESS_READ_ONLY ? CLPAD_PARAMETER_VALUE : CLPAD_PARAMETER_OPAQUE;
    return a->space == CL_KERNEL_ARG_ADDRESS_GLOBAL ? CLPAD_PARAMETER_BUFFER : CLPAD_PARAMETER_VALUE;
}

static bool read_marker(const char *name, clpad_declaration *array) {
    static const char *const prefixes[] = {"clpad_shared_", "clpad_per_item_"};
    for (size_t i = 0; i < CLPAD_COUNT_OF(prefixes); i++) {
        if (!clpad_starts_with(name, prefixes[i])) continue;
        *array = (clpad_declaration){.name = name + strlen(prefixes[i]), .per_item = i};
        return true;
    }
    return false;
}

/* The number in the next pair of brackets, or 0. */
static uint64_t read_bound(char **at) {
    char *bracket = strchr(*at, '[');
    return bracket ? strtoull(bracket + 1, at, 10) : 0;
}

static cl_int read_type(const char *kernel, argument_info *pointer, argument_info *marker, clpad_declaration *array) {
    if (array->name[strspn(array->name, IDENTIFIER)])
        return CLPAD_FAIL(CL_INVALID_KERNEL_DEFINITION, "kernel '%s': the array name '%s' is not plain ASCII", kernel,
                          array->name);
    size_t length = strspn(pointer->type, IDENTIFIER " ");
    if (!length || strcmp(pointer->type + length, "*") != 0)
        return CLPAD_FAIL(CL_INVALID_KERNEL_DEFINITION,
                          "kernel '%s': array '%s' is a '%s'; name its element type with a typedef", kernel,
                          array->name, pointer->type);
    while (length && pointer->type[length - 1] == ' ') length--;
    pointer->type[length] = '\0';
    array->type = pointer->type;
    array->is_volatile = pointer->qualifiers & CL_KERNEL_ARG_TYPE_VOLATILE;

    char *at = marker->type;
    array->element_size = read_bound(&at);
    array->alignment = read_bound(&at);
    if (!array->element_size || !array->alignment || array->alignment & (array->alignment - 1))
        return CLPAD_FAIL(CL_INVALID_KERNEL_DEFINITION,
                          "kernel '%s': cannot tell the size of '%s', the type of array '%s', from the driver's '%s'",
                          kernel, array->type, array->name, marker->type);
    if (array->element_size % array->alignment)
        return CLPAD_FAIL(CL_INVALID_KERNEL_DEFINITION,
                          "kernel '%s': '%s', the type of array '%s', has a size that is no multiple of its alignment",
                          kernel, array->type, array->name);
    return CL_SUCCESS;
}

static cl_int sort_arguments(argument_info *arguments, size_t count, clpad_signature *s) {
    for (size_t i = 0; i < count;) {
        if (i + PARAMETERS_PER_ARRAY <= count && read_marker(arguments[i + 1].name, &s->arrays[s->array_count])) {
            cl_int error = read_type(s->name, &arguments[i], &arguments[i + 1], &s->arrays[s->array_count++]);
            if (error) return error;
            i += PARAMETERS_PER_ARRAY;
        } else if (s->array_count) {
            return CLPAD_FAIL(CL_INVALID_KERNEL_DEFINITION, "kernel '%s': parameter '%s' must come before array '%s'",
                              s->name, arguments[i].name, s->arrays[0].name);
        } else {
            s->parameters[s->parameter_count++] = (clpad_parameter){arguments[i].name, kind_of(&arguments[i])};
            i++;
        }
    }
    if (s->array_count > CLPAD_MOST_ARRAYS)
        return CLPAD_FAIL(CL_INVALID_KERNEL_DEFINITION, "kernel '%s' has %zu arrays; the most is %d", s->name,
                          s->array_count, CLPAD_MOST_ARRAYS);
    return CL_SUCCESS;
}

static cl_int read_signature(cl_kernel kernel, clpad_arena *arena, clpad_signature *s) {
    size_t size = 0;
    cl_uint count = 0;
    cl_int error = clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size);
    if (!error) error = clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    if (error) return CLPAD_FAIL_DRIVER(error, "cannot query a kernel");

    char *name = clpad_arena_alloc(arena, size + 1, 1);
    argument_info *arguments = clpad_arena_alloc(arena, count, sizeof *arguments);
    s->name = name;
    s->parameters = clpad_arena_alloc(arena, count, sizeof *s->parameters);
    s->arrays = clpad_arena_alloc(arena, count, sizeof *s->arrays);
    if (!name || !arguments || !s->parameters || !s->arrays) return CLPAD_FAIL_MEMORY();

    error = clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, name, NULL);
    for (cl_uint i = 0; i < count && !error; i++) error = read_argument(kernel, i, arena, &arguments[i]);
    if (error) return CLPAD_FAIL_DRIVER(error, "cannot read the parameters of kernel '%s'", name);
    return sort_arguments(arguments, count, s);
}

cl_int clpad_read_signatures(cl_program program, clpad_arena *arena, clpad_signature **signatures, size_t *count) {
    cl_uint found = 0;
    cl_int error = clCreateKernelsInProgram(program, 0, NULL, &found);
    if (error) return CLPAD_FAIL_DRIVER(error, "cannot list the source's kernels");
    cl_kernel *kernels = clpad_arena_alloc(arena, found, sizeof *kernels);
    *signatures = clpad_arena_alloc(arena, found, sizeof **signatures);
    *count = found;
    if (!kernels || !*signatures) return CLPAD_FAIL_MEMORY();
    if (found) error = clCreateKernelsInProgram(program, found, kernels, NULL);
    if (error) return CLPAD_FAIL_DRIVER(error, "cannot create the source's kernels");
    for (cl_uint i = 0; i < found; i++) {
        if (!error) error = read_signature(kernels[i], arena, &(*signatures)[i]);
        clReleaseKernel(kernels[i]);
    }
    return error;
}
