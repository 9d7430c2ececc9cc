/* A hook translates a call into records, commands and news for the observers. It decides nothing. */
#ifndef CLPAD_LAYER_HOOKS_HOOKS_H
#define CLPAD_LAYER_HOOKS_HOOKS_H

#include "layer/state/observer.h"

/* Puts the hooks into clpad_hooks, over those functions that clpad_next has. `observers` ends with NULL. */
void clpad_hook_all(const clpad_observer *const *observers);

#endif
