/* Launches that are clean by proof. */
#ifndef CLPAD_CHECKS_REUSE_HOST_H
#define CLPAD_CHECKS_REUSE_HOST_H

#include "checks/binding.h"

/* Whether a twin with this binding could find nothing, whatever the memory holds. */
bool clpad_launch_is_proved(const clpad_twin_plan *plan, const clpad_launch_facts *facts, const clpad_binding *binding);

/* Whether a launch with this log, if it gives notes alone, stands for those that repeat it. */
bool clpad_notes_would_repeat(const clpad_twin_plan *plan, const uint32_t *log);

#endif
