/* Barrier divergence. The emitter brings the whole group to each barrier (frontend/emit/predicated.c), where the votes
 * of votes.cl show whether all would have come. lanes.cl has those of a sub-group. */
#include "frontend/analysis/uniformity.h"
#include "frontend/emit/hooks.h"

static void request(program *p) { p->needs.whole_groups |= is_on(p, CLPAD_CHECK_barrier); }

static void plan(program *p) {
    bool has_blocks = false;
    for (size_t i = 0; i < p->sites.count; i++) has_blocks |= p->sites.at[i]->block_align;
    p->needs.always_runs |= is_on(p, CLPAD_CHECK_barrier) && (p->uniformity->lanes_vote || has_blocks);
}

static void define(emitter *e) {
    put_switch(e, "BARRIERS", is_on(e->p, CLPAD_CHECK_barrier));
    put_switch(e, "SYNCS_LANES", e->p->kernel->body->syncs_lanes);
}

const check_hooks barrier_hooks = {.request = request, .plan = plan, .define = define};
