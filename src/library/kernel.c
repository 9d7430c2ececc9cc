/* Questions about a kernel. */
#include "library/kernel.h"

#include <string.h>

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

clpad_array_set clpad_all_arrays(const clpad_kernel *k) {
    size_t count = k->source.target->array_count;
    return count ? ~(clpad_array_set)0 >> (CLPAD_MOST_ARRAYS - count) : 0;
}

clpad_array_set clpad_with_ties(const clpad_kernel *k, clpad_array_set arrays) {
    for (clpad_array_set rest = k->sizing ? arrays : 0; rest; rest &= rest - 1)
        arrays |= k->sizing->ties[__builtin_ctzll(rest)];
    return arrays;
}

cl_int clpad_check_group_size(const clpad_kernel *k, size_t group_size) {
    /* Not the kernel's own limit: NVIDIA reports 256 for kernels that run with 1,024. */
    if (group_size && group_size <= k->limits.device_group) return CL_SUCCESS;
    return CLPAD_FAIL(CL_INVALID_WORK_GROUP_SIZE,
                      "kernel '%s': a group of %zu work-items, where the device takes 1 to %zu", k->source.target->name,
                      group_size, k->limits.device_group);
}
