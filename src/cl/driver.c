/* Matches a device with the description of its driver. */
#include "cl/driver.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_RESIDENT_ITEMS = 2560 };

clpad_driver clpad_driver_of(cl_device_id device) {
    static bool (*const descriptions[])(cl_device_id, clpad_driver *) = {
#define DRIVER(name) clpad_describe_##name,
#include "cl/drivers/list.def"
#undef DRIVER
    };
    bool is_cpu = clpad_device_number(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
    clpad_driver driver = {.name = "no particular driver",
                           .facts = {.is_cpu = is_cpu, .resident_items = is_cpu ? 0 : USUAL_RESIDENT_ITEMS}};
    char *version = clpad_device_string(device, CL_DEVICE_VERSION);
    driver.facts.takes_empty_locals = version && strverscmp(version, "OpenCL 3.1") >= 0;
    free(version);
    for (size_t i = 0; i < CLPAD_COUNT_OF(descriptions) && !descriptions[i](device, &driver); i++) continue;
    clpad_facts_override(&driver.facts, secure_getenv(CLPAD_FACTS_VARIABLE));
    return driver;
}
