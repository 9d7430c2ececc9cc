/* The host's half of the check "global-uninit": what each command does to the bytes that are written. */
#ifndef CLPAD_LAYER_WRITTEN_OBSERVER_H
#define CLPAD_LAYER_WRITTEN_OBSERVER_H

#include "layer/state/observer.h"

extern const clpad_observer clpad_written_bytes;

#endif
