#ifndef CLPAD_FRONTEND_LOCKSTEP_H
#define CLPAD_FRONTEND_LOCKSTEP_H

#include "frontend/program.h"

/* Chooses the nodes at which the twin brings each warp together, and gives them their positions. */
void plan_lockstep(program *p);
bool opens_fork(const node *n); /* it is a fork, and lies in no other */

#endif
