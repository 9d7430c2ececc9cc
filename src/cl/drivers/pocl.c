/* PoCL. On a CPU it optimises a kernel, and only then turns what lies between its barriers into loops over the
 * work-items. Checks change what the optimiser makes of a kernel, and PoCL does not take all that it can make. */
#include "cl/drivers/driver.h"

#include <stdlib.h>
#include <string.h>

bool clpad_describe_pocl(cl_device_id device, clpad_driver *driver) {
    char *platform = clpad_device_platform_string(device, CL_PLATFORM_NAME);
    bool is_own = platform && strstr(platform, "Portable Computing Language");
    free(platform);
    if (!is_own) return false;

    clpad_facts *facts = &driver->facts;
    driver->name = "PoCL";
    driver->added_options = getenv("POCL_EXTRA_BUILD_FLAGS");
    facts->has_slow_cache = true;
    if (!facts->is_cpu) return true;

    char *name = clpad_device_string(device, CL_DEVICE_NAME);
    facts->runs_on_caller = name && (clpad_starts_with(name, "basic") || clpad_starts_with(name, "cpu-minimal"));
    free(name);
    facts->runs_items_in_turn = true;
    facts->keeps_groups_on_stack = true;
    facts->copies_code_at_barriers = true;
    facts->misreads_conditions = true;
    facts->inlines_id_users = true;
    facts->folds_local_addresses = true;
    facts->aligns_wide_halves = true;
    facts->joins_sub_groups = true;
    return true;
}
