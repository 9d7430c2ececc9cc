/* The making and releasing of samplers. */
#include "layer/hooks/groups.h"

#include "layer/state/sampler.h"

#include <stdlib.h>

#define QUERY(what, place) clpad_next.clGetSamplerInfo(handle, what, sizeof(place), &(place), NULL)

static cl_sampler track(cl_sampler handle) {
    clpad_sampler_record *s = handle ? calloc(1, sizeof *s) : NULL;
    if (!s || QUERY(CL_SAMPLER_CONTEXT, s->context) || QUERY(CL_SAMPLER_NORMALIZED_COORDS, s->normalizes) ||
        QUERY(CL_SAMPLER_ADDRESSING_MODE, s->addressing) || QUERY(CL_SAMPLER_FILTER_MODE, s->filter))
        return free(s), handle;
    s->tracked = (clpad_tracked){.kind = CLPAD_SAMPLER, .handle = handle, .destroy = free};
    clpad_own(clpad_track(&s->tracked));
    return handle;
}

static cl_sampler on_create(cl_context context, cl_bool normalizes, cl_addressing_mode addressing,
                            cl_filter_mode filter, cl_int *error) {
    return track(clpad_next.clCreateSampler(context, normalizes, addressing, filter, error));
}

static cl_sampler on_create_with_properties(cl_context context, const cl_sampler_properties *properties,
                                            cl_int *error) {
    return track(clpad_next.clCreateSamplerWithProperties(context, properties, error));
}

COUNTING_HOOKS(Sampler, cl_sampler, CLPAD_SAMPLER, clpad_find(CLPAD_SAMPLER, handle))

void clpad_hook_samplers(void) {
    HOOK(clCreateSampler, on_create);
    HOOK(clCreateSamplerWithProperties, on_create_with_properties);
    HOOK(clRetainSampler, on_retain);
    HOOK(clReleaseSampler, on_release);
}
