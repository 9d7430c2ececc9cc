/* Turns a kernel's counts, pins and limits into a request for the planner, and its answer into a compiled variant. */
#include "library/kernel.h"

#include <stdlib.h>

enum { FULL_WARP = 32, FIRST_WITH_SPARES = 70 };

static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }

cl_int clpad_make_request(const clpad_kernel *k, size_t group_size, clpad_array_set excused,
                          clpad_plan_request *request) {
    const clpad_signature *s = k->source.target;
    const clpad_limits *l = &k->limits;
    clpad_array_set missing = clpad_all_arrays(k) & ~k->counted & ~excused;
    if (missing)
        return CLPAD_FAIL(CL_INVALID_KERNEL_ARGS, "kernel '%s': the count of array '%s' is not set", s->name,
                          s->arrays[__builtin_ctzll(missing)].name);

    uint64_t taken = l->own + l->reserved, limit = l->proven;
    for (size_t i = 0; i < s->parameter_count; i++) {
        if (s->parameters[i].kind != CLPAD_PARAMETER_LOCAL && s->parameters[i].kind != CLPAD_PARAMETER_MOVED) continue;
        if (!k->arguments[i].stamp)
            return CLPAD_FAIL(CL_INVALID_KERNEL_ARGS, "kernel '%s': local argument %zu, '%s', is not set", s->name, i,
                              s->parameters[i].name);
        /* Its type, and so its padding, is the user's affair: allow for the worst. */
        taken = clpad_align_up(taken, CLPAD_TYPE_ALIGNMENT) + smaller(k->arguments[i].size, UINT64_MAX >> 16);
        /* Only static arrays may pass the reported limit. */
        limit = l->reported;
    }
    *request = (clpad_plan_request){.arrays = k->arrays,
                                    .array_count = s->array_count,
                                    .pinned_local = k->pinned_local,
                                    .pinned_pool = k->pinned_pool,
                                    .together = k->together,
                                    .group_size = group_size,
                                    .local_limit = smaller(limit, l->local_cap),
                                    .local_taken = taken,
                                    .local_alignment = l->alignment,
                                    .pool_limit = l->pool};
    return CL_SUCCESS;
}

clpad_key clpad_situation(const clpad_plan_request *r) {
    uint64_t facts[] = {r->pinned_local, r->pinned_pool, r->group_size, r->local_limit, r->local_taken, r->pool_limit};
    uint64_t counts[CLPAD_MOST_ARRAYS];
    for (size_t i = 0; i < r->array_count; i++) counts[i] = r->arrays[i].count;
    clpad_key key = {0};
    clpad_key_add(&key, facts, sizeof facts);
    clpad_key_add(&key, counts, r->array_count * sizeof *counts);
    return key;
}

static const clpad_choice *tuned_choice(const clpad_kernel *k, const clpad_plan_request *request) {
    if (!k->tunings) return NULL;
    clpad_key situation = clpad_situation(request);
    for (const clpad_tuning *t = k->tunings; t; t = t->next)
        if (clpad_key_equal(t->situation, situation)) return &t->choice;
    return NULL;
}

/* A helper that is given two arrays compiles only while they share an address space. */
static bool could_try_together(const clpad_kernel *k, const clpad_layout *layout) {
    return layout->spilled && !k->together && !k->sizing &&
           (layout->spilled != (clpad_all_arrays(k) & ~k->pinned_local) || k->source.kernel_count > 1);
}

static clpad_form form_of(const clpad_kernel *k, const clpad_placement *p) {
    const clpad_layout *layout = &p->layout;
    clpad_form form = {.spilled = layout->spilled,
                       .others_spilled = k->together && layout->spilled,
                       .has_spares = p->open_slots < p->slots,
                       .is_trial = could_try_together(k, layout)};
    /* A constant stride is worth a few percent. Odd group sizes are slow anyway, and too many to compile for. */
    for (size_t i = 0; i < k->source.target->array_count; i++)
        if (k->arrays[i].per_item && p->group_size % FULL_WARP == 0) form.stride = p->group_size;
    if (layout->local.bytes && layout->local_total > k->limits.reported) {
        uint64_t block = layout->local.bytes + layout->local.slack;
        uint64_t taken = layout->local_total - block;
        form.static_bytes = smaller(clpad_plan_static_bytes(block, taken, k->limits.proven), p->local_limit - taken);
    }
    return form;
}

static void size_pool(const clpad_kernel *k, const clpad_choice *choice, clpad_placement *p) {
    if (!p->layout.spilled) return;
    clpad_slot_request request = {.units = k->limits.units,
                                  .resident =
                                      clpad_resident_groups(clpad_device_number(k->device, CL_DEVICE_MAX_COMPUTE_UNITS),
                                                            &k->source.facts, p->group_size, p->layout.local_total),
                                  .per_unit = choice ? choice->slots_per_unit : 0,
                                  .pool_limit = k->limits.pool};
    p->slots = p->open_slots = clpad_plan_slots(&p->layout, &request);
    if (!request.per_unit && k->source.facts.ptx_capability >= FIRST_WITH_SPARES &&
        clpad_plan_misses_cache(&p->layout)) {
        request.per_unit = CLPAD_MOST_SLOTS;
        p->slots = clpad_plan_slots(&p->layout, &request);
    }
    p->lanes = k->limits.units ? smaller(p->open_slots, k->limits.units) : 1;
    p->pool_bytes = clpad_plan_pool_bytes(&p->layout, p->slots);
}

static cl_int try_placement(clpad_kernel *k, clpad_plan_request request, const clpad_choice *choice,
                            clpad_placement *p) {
    request.together = k->together;
    if (choice) request.pinned_pool |= choice->spill & clpad_all_arrays(k) & ~request.pinned_local;
    for (;; request.pinned_pool |= clpad_with_ties(k, p->layout.spilled)) {
        if (clpad_plan_layout(&request, &p->layout) != CLPAD_PLAN_FITS) return clpad_fail_to_fit(k, &request);
        if (clpad_with_ties(k, p->layout.spilled) == p->layout.spilled) break;
    }
    size_pool(k, choice, p);
    clpad_form form = form_of(k, p);
    char *constants = k->sizing ? clpad_constants_for(k, p) : NULL;
    form.constants = constants;
    /* A GPU's compiler knows the alignment of a static block, and so can merge neighbouring accesses. */
    if (constants && p->layout.local.bytes && !k->source.facts.is_cpu)
        form.static_bytes = p->layout.local.bytes + p->layout.local.slack;
    cl_int error = clpad_get_variant(k, &form, &p->variant);
    free(constants);
    return error;
}

cl_int clpad_decide(clpad_kernel *k, size_t group_size, const clpad_choice *choice, clpad_placement *p) {
    clpad_plan_request request;
    cl_int error = clpad_check_group_size(k, group_size);
    if (!error) error = clpad_make_request(k, group_size, 0, &request);
    if (error) return error;
    bool on_trial = choice;
    if (!on_trial) choice = tuned_choice(k, &request);
    *p = (clpad_placement){.group_size = group_size, .local_limit = request.local_limit, .tuned = choice};
    error = try_placement(k, request, choice, p);
    if (error == CL_BUILD_PROGRAM_FAILURE && !on_trial && could_try_together(k, &p->layout)) {
        k->together = true;
        error = try_placement(k, request, choice, p);
        k->together = !error;
    }
    return error;
}
