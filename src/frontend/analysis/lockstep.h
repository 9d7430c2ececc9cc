#ifndef CLPAD_FRONTEND_ANALYSIS_LOCKSTEP_H
#define CLPAD_FRONTEND_ANALYSIS_LOCKSTEP_H

#include "frontend/ir/program.h"

typedef struct {
    bool steps, has_steps; /* it is a step; it is or has one */
    bool may_wait, yields;
    bool forks;     /* lies in a fork, or is one */
    bool disturbs;  /* has a step that is not for a plain read, a barrier, or a way in */
    bool is_spared; /* its steps are left out */
    unsigned position;
} stepping;

/* Chooses the nodes at which the twin brings each warp together, and gives them their positions. The program's
 * `lockstep` stays NULL if there are none. */
void plan_lockstep(program *p);

/* If so, a launch that is known to have no race there can do without them. */
bool steps_only_for_local_memory(program *p);

const stepping *stepping_of(const program *p, const node *n);
bool opens_fork(const program *p, const node *n); /* it is a fork, and lies in no other */

/* Whether only some of the work-items that come to `n` may come to a step in it. */
bool parts_warp(const program *p, const node *n);
bool hands_over(const program *p, const node *n);

#endif
