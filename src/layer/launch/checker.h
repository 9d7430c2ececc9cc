#ifndef CLPAD_LAYER_LAUNCH_CHECKER_H
#define CLPAD_LAYER_LAUNCH_CHECKER_H

#include "layer/state/observer.h"

/* The observer that checks launches, arguments and builds. */
extern const clpad_observer clpad_checker;

#endif
