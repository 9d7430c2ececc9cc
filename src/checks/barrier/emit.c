/* Barrier divergence. The emitter brings the whole group to each barrier (frontend/emit/predicated.c), where the votes
 * of votes.cl show whether all would have come. */
#include "frontend/emit/hooks.h"

static void request(program *p) { p->needs.whole_groups |= is_on(p, CLPAD_CHECK_barrier); }

static void define(emitter *e) { put_switch(e, "BARRIERS", is_on(e->p, CLPAD_CHECK_barrier)); }

const check_hooks barrier_hooks = {.request = request, .define = define};
