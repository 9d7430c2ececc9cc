#include "protocol/twin_plan.h"

const clpad_schema clpad_origin_schema = CLPAD_SCHEMA(
    clpad_origin, CLPAD_OPTIONAL_TEXT(clpad_origin, path), CLPAD_NUMBER(clpad_origin, unit),
    CLPAD_SIGNED_NUMBER(clpad_origin, header), CLPAD_NUMBER(clpad_origin, start), CLPAD_NUMBER(clpad_origin, length));

static const clpad_schema object = CLPAD_SCHEMA(
    clpad_object, CLPAD_TEXT(clpad_object, name), CLPAD_TEXT(clpad_object, type),
    CLPAD_NUMBER_UP_TO(clpad_object, space, CLPAD_SPACE_PRIVATE), CLPAD_NUMBER(clpad_object, size),
    CLPAD_NUMBER(clpad_object, element_size), CLPAD_NUMBER(clpad_object, align), CLPAD_NUMBER(clpad_object, file),
    CLPAD_NUMBER(clpad_object, line), CLPAD_NUMBER_UP_TO(clpad_object, opaque, CLPAD_OTHER_OPAQUE),
    CLPAD_NUMBER_UP_TO(clpad_object, number, CLPAD_A_FLOAT), CLPAD_NUMBER_UP_TO(clpad_object, lane_bytes, 8),
    CLPAD_NUMBER_UP_TO(clpad_object, lanes, 16), CLPAD_OPTIONAL_TEXT(clpad_object, layout),
    CLPAD_FLAG(clpad_object, carved), CLPAD_FLAG(clpad_object, per_item), CLPAD_FLAG(clpad_object, interleaved));

static const clpad_schema unit =
    CLPAD_SCHEMA(clpad_twin_unit, CLPAD_TEXT(clpad_twin_unit, source), CLPAD_TEXT(clpad_twin_unit, options));

static const clpad_schema site = CLPAD_SCHEMA(
    clpad_site, CLPAD_NUMBER(clpad_site, file), CLPAD_NUMBER(clpad_site, line),
    CLPAD_NUMBER_UP_TO(clpad_site, access, A_CONTROL), CLPAD_NUMBER(clpad_site, bytes), CLPAD_NUMBER(clpad_site, align),
    CLPAD_TEXT(clpad_site, name), CLPAD_TEXT(clpad_site, type), CLPAD_NUMBER(clpad_site, helper));

static const clpad_schema resident = CLPAD_SCHEMA(clpad_resident, CLPAD_TEXT(clpad_resident, kernel));

const clpad_schema clpad_twin_plan_schema = CLPAD_SCHEMA(
    clpad_twin_plan, CLPAD_TEXT(clpad_twin_plan, kernel), CLPAD_NUMBER(clpad_twin_plan, file),
    CLPAD_NUMBER(clpad_twin_plan, line), CLPAD_LIST_OF(clpad_twin_plan, files, file_count, clpad_origin_schema),
    CLPAD_LIST_OF(clpad_twin_plan, objects, object_count, object), CLPAD_NUMBER(clpad_twin_plan, argument_count),
    CLPAD_LIST_OF(clpad_twin_plan, units, unit_count, unit), CLPAD_OPTIONAL_TEXT(clpad_twin_plan, refusal),
    CLPAD_LIST_OF(clpad_twin_plan, sites, site_count, site), CLPAD_FLAG(clpad_twin_plan, follows_pointers),
    CLPAD_FLAG(clpad_twin_plan, uses_sub_groups), CLPAD_NUMBER_UP_TO(clpad_twin_plan, home_bytes, INT64_MAX / 16),
    CLPAD_LIST_OF(clpad_twin_plan, residents, resident_count, resident),
    CLPAD_NUMBER_UP_TO(clpad_twin_plan, stack_bytes, UINT32_MAX));

bool clpad_twin_plan_is_sound(const clpad_twin_plan *plan) {
    bool sound = plan->file < plan->file_count && plan->argument_count <= plan->object_count;
    for (size_t i = 0; i < plan->object_count; i++) sound &= plan->objects[i].file < plan->file_count;
    for (size_t i = 0; i < plan->site_count; i++) sound &= plan->sites[i].file < plan->file_count;
    return sound;
}
