/* The host's side of a twin, with all its checks: reading its plan, launching it, and reading its log.
 * Nothing in this folder calls OpenCL. */
#ifndef CLPAD_CHECKS_TWIN_H
#define CLPAD_CHECKS_TWIN_H

#include "checks/binding.h"
#include "report/finding.h"

/* Reads a reply that has no "error". NULL if it is malformed or memory runs out. */
clpad_twin_plan *clpad_twin_plan_read(const json_t *reply);
void clpad_twin_plan_free(clpad_twin_plan *plan);

/* Works out a launch of the twin. Returns NULL, or the reason why this launch cannot be checked. */
const char *clpad_twin_bind(const clpad_twin_plan *plan, const clpad_launch_facts *facts, clpad_binding *binding);

/* Binds the *stand-in*: the general variant with these `spares`, which is known before any launch and serves most.
 * Only its `variant` means anything. The limits are those of clpad_leave_room. False if the plan can have none. */
bool clpad_twin_bind_stand_in(const clpad_twin_plan *plan, unsigned spares, uint64_t local_size, uint64_t static_limit,
                              clpad_binding *binding);

/* What a unit is built with, for the caller to free; or NULL. `room` is more options for the driver. */
char *clpad_twin_options(clpad_twin_unit unit, const char *variant, const char *room);

/* Appends the detail of a CLPAD_KIND_KERNEL entry and returns the bytes of local memory. `arguments` may be NULL. */
uint64_t clpad_twin_lay_out(const clpad_twin_plan *plan, const clpad_extent *arguments, clpad_text *table);

/* Reports the findings in a log. A log whose first 32-bit word is zero has none, and can be used again.
 * `file_names` has a name for each of the plan's files.
 * Returns NULL, or the reason why the launch must count as unchecked all the same. */
const char *clpad_twin_decode(const clpad_twin_plan *plan, const void *log, size_t log_bytes,
                              const char *const *file_names, void (*report)(void *user, const clpad_finding *finding),
                              void *user);

#endif
