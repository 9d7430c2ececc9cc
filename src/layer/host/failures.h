/* Explains a call that has failed. None of this may have the lock. */
#ifndef CLPAD_LAYER_HOST_FAILURES_H
#define CLPAD_LAYER_HOST_FAILURES_H

#include "layer/state/call.h"

/* Does nothing for a query that only probes. `cause` is what its command gave, if it has one; it may be NULL. */
void clpad_report_failure(const clpad_call *call, const char *cause);

#endif
