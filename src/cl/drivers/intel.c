/* Intel's drivers, for CPUs and for GPUs. Both run a sub-group in the lanes of one vector. */
#include "cl/drivers/driver.h"

#include <stdlib.h>
#include <string.h>

bool clpad_describe_intel(cl_device_id device, clpad_driver *driver) {
    char *platform = clpad_device_platform_string(device, CL_PLATFORM_NAME);
    bool is_own = platform && clpad_starts_with(platform, "Intel(R)") && !strstr(platform, "FPGA");
    free(platform);
    if (!is_own) return false;

    clpad_facts *facts = &driver->facts;
    driver->name = "Intel";
    facts->picks_sub_group_size = true;
    facts->cuts_sub_groups_at_rows = facts->is_cpu;
    facts->group_limit_is_soft = facts->is_cpu;
    facts->needs_spirv_fence = !facts->is_cpu;
    return true;
}
