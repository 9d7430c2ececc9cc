#include "layer/state/observer.h"

const clpad_observer *const *clpad_observers;
_Thread_local unsigned clpad_callback_depth;

bool clpad_made_room_after(cl_int error) {
    bool has_room = false;
    if (!clpad_is_shortage(error)) return false;
    FOR_OBSERVERS(observer, yield) has_room |= observer->yield();
    return has_room;
}
