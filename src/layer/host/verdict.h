/* Reports two commands that collide in memory and that nothing orders. Both functions need the lock. */
#ifndef CLPAD_LAYER_HOST_VERDICT_H
#define CLPAD_LAYER_HOST_VERDICT_H

#include "layer/host/touch.h"

/* `standing` is that of the first in the second's clock. The verdict waits while either is awaited. */
void clpad_judge_pair(clpad_touch *first, clpad_touch *second, clpad_standing standing);

/* For a touch that is no longer awaited. */
void clpad_judge_suspects(clpad_touch *touch);

#endif
