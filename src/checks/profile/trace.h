/* From a launch's trace to the notes of the profile. */
#ifndef CLPAD_CHECKS_PROFILE_TRACE_H
#define CLPAD_CHECKS_PROFILE_TRACE_H

#include "checks/draft.h"
#include "checks/profile/part.h"

uint64_t clpad_trace_bytes(const clpad_profile_part *part);

/* Reports a note for each site that wastes transactions, and what the kernel touched. */
void clpad_profile_trace(clpad_draft *draft, const uint32_t *trace);

#endif
