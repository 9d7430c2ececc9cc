/* Rusticl, Mesa's driver for many devices. Its version is Mesa's. */
#include "cl/drivers/driver.h"

#include <stdlib.h>
#include <string.h>

enum { LAST_KNOWN_TO_MISCOMPILE = 22 };

bool clpad_describe_mesa(cl_device_id device, clpad_driver *driver) {
    char *platform = clpad_device_platform_string(device, CL_PLATFORM_NAME);
    bool is_own = platform && !strcmp(platform, "rusticl");
    free(platform);
    if (!is_own) return false;

    char *version = clpad_device_string(device, CL_DRIVER_VERSION);
    driver->name = "rusticl";
    driver->facts.miscompiles_twins = !version || strtol(version, NULL, 10) <= LAST_KNOWN_TO_MISCOMPILE;
    driver->facts.needs_spirv_fence = true;
    free(version);
    return true;
}
