/* The arguments, counts and pins that the user sets on a kernel. */
#include "library/kernel.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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

cl_int clpad_pass_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value, bool is_svm) {
    return is_svm ? clpad_pass_svm(kernel, index, *(const void *const *)value)
                  : clSetKernelArg(kernel, index, size, value);
}

cl_int clpad_store_argument(clpad_kernel *k, cl_uint index, size_t size, const void *value, bool is_svm) {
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
    a->is_svm = is_svm;
    cl_int error = clpad_pass_argument(k->active->kernel, index, size, value, is_svm);
    if (error)
        return CLPAD_FAIL_DRIVER(error, "kernel '%s': cannot set argument %u, '%s', to %zu bytes", s->name, index,
                                 s->parameters[index].name, size);
    if (!copy_value(a, size, value)) return CLPAD_FAIL_MEMORY();
    a->stamp = k->active->stamp = ++k->clock;
    k->unset_arguments--;
    return CL_SUCCESS;
}

static cl_int set_argument(clpad_kernel *k, cl_uint index, size_t size, const void *value, bool is_svm) {
    if (!k) return CLPAD_FAIL_NULL("kernel");
    pthread_mutex_lock(&k->mutex);
    cl_int error = clpad_store_argument(k, index, size, value, is_svm);
    pthread_mutex_unlock(&k->mutex);
    return error;
}

cl_int clpad_set_arg(clpad_kernel *k, cl_uint index, size_t size, const void *value) {
    return set_argument(k, index, size, value, false);
}

cl_int clpad_set_arg_svm(clpad_kernel *k, cl_uint index, const void *pointer) {
    return set_argument(k, index, sizeof pointer, &pointer, true);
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
