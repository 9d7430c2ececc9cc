#include "layer/state/observer.h"

const clpad_observer *const *clpad_observers;
_Thread_local unsigned clpad_callback_depth;
