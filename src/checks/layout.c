/* A kernel's local memory as a driver is likely to lay it out: its variables in order, then its arguments. */
#include "checks/twin.h"

#include <inttypes.h>

uint64_t clpad_twin_lay_out(const clpad_twin_plan *plan, const clpad_extent *arguments, clpad_text *table) {
    uint64_t end = 0;
    for (size_t n = 0; n < plan->object_count; n++) {
        size_t i = (n + plan->argument_count) % plan->object_count;
        const clpad_object *object = &plan->objects[i];
        if (object->space != CLPAD_SPACE_LOCAL || object->carved) continue;
        uint64_t size = i >= plan->argument_count ? object->size : arguments ? arguments[i].size : 0;
        if (size && object->align) end += (object->align - end % object->align) % object->align;
        clpad_text_printf(table, "%" PRIu64 "\t%" PRIu64 "\t%s\t%s\n", end, size, object->name, object->type);
        end = size > INT64_MAX / 2 || end + size > INT64_MAX / 2 ? INT64_MAX / 2 : end + size;
    }
    return end;
}
