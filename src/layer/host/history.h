/* For each piece of memory, the touches that a later command may still be unordered with. All of this needs the lock.
 */
#ifndef CLPAD_LAYER_HOST_HISTORY_H
#define CLPAD_LAYER_HOST_HISTORY_H

#include "layer/host/touch.h"

/* Judges a touch against those before it, and adds it. `clock` is its command's. */
void clpad_history_add(clpad_touch *touch, const clpad_clock *clock);

/* Whether it collides with a touch from another queue, or from any if `queue` is 0, that is not in `past`. */
bool clpad_history_threatens(const clpad_touch *touch, uint64_t queue, const clpad_clock *past);

void clpad_history_forget(uint64_t whole);

#endif
