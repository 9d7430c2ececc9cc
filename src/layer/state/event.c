#include "layer/state/event.h"

#include <stdlib.h>

atomic_int clpad_open_gates;

void clpad_event_track(cl_event handle, cl_command_type type, uint64_t queue_serial, uint64_t number) {
    clpad_event_record *event = malloc(sizeof *event);
    if (!event) return;
    *event = (clpad_event_record){{.kind = CLPAD_EVENT, .handle = handle, .destroy = free}, type, queue_serial, number};
    /* An observer that carries a command out may get its event from another. A record that only a callback keeps may
     * have outlived its event. */
    clpad_tracked old = {0};
    clpad_copy_record(CLPAD_EVENT, handle, &old, sizeof old);
    clpad_event_record *record = old.owned ? clpad_track_once(&event->tracked) : clpad_track(&event->tracked);
    if (record == event)
        clpad_own(record);
    else
        clpad_drop(record);
}

bool clpad_event_completion(cl_event handle, clpad_completion *completion) {
    clpad_event_record event;
    if (!clpad_copy_record(CLPAD_EVENT, handle, &event, sizeof event)) return false;
    *completion = (clpad_completion){event.queue_serial, event.number, event.number, false};
    return event.queue_serial;
}
