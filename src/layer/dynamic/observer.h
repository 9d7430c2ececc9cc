#ifndef CLPAD_LAYER_DYNAMIC_OBSERVER_H
#define CLPAD_LAYER_DYNAMIC_OBSERVER_H

#include "layer/state/observer.h"

/* The observer of --dynamic-arrays. */
extern const clpad_observer clpad_dynamic_arrays;

#endif
