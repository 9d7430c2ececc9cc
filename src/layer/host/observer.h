/* The check of the host's calls. It only looks on: every call goes to the driver as it was. */
#ifndef CLPAD_LAYER_HOST_OBSERVER_H
#define CLPAD_LAYER_HOST_OBSERVER_H

#include "layer/state/observer.h"

/* It must come before the observer that carries launches out. */
const clpad_observer *clpad_host_start(void);

#endif
