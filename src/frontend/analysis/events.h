#ifndef CLPAD_FRONTEND_ANALYSIS_EVENTS_H
#define CLPAD_FRONTEND_ANALYSIS_EVENTS_H

#include "frontend/ir/program.h"

/* Whether a call of wait_group_events is sure not to wait for an asynchronous copy. */
bool is_left_running(const node *copy, const node *wait);

/* Whether a copy's event is thrown away, so that nothing can wait for it. */
bool loses_event(const node *copy);

#endif
