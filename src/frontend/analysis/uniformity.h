/* What may differ within a group, and where that keeps it from coming to a barrier together. */
#ifndef CLPAD_FRONTEND_ANALYSIS_UNIFORMITY_H
#define CLPAD_FRONTEND_ANALYSIS_UNIFORMITY_H

#include "frontend/ir/program.h"

typedef struct {
    bool predicated;      /* all work-items walk through all its barriers: emit/predicated.c */
    bool may_split;       /* a predicated function that the group cannot split in needs no votes */
    bool lanes_may_split; /* likewise for a sub-group, at one of its own functions */
    bool returns_varying, has_varying_goto;
    bool flags_vary; /* those of one of its barriers */
} function_uniformity;

typedef struct uniformity {
    function_uniformity *functions; /* these by id */
    bool *varying;                  /* variables that may differ between the work-items of a group */
    bool *varying_arguments;        /* of calls, likewise */
    bool *scattering;               /* loops and switches that work-items may leave at different times */
    bool votes, lanes_vote;
} uniformity;

void find_uniformity(program *p);

/* For the branches and jumps that may keep a work-item from a barrier, which a finding must be able to name. */
void add_branch_sites(program *p);

static inline const function_uniformity *uniformity_of(const program *p, const function *f) {
    return &p->uniformity->functions[f->id];
}

#endif
