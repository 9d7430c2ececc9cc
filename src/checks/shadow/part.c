#include "checks/shadow/part.h"

static const clpad_schema owner = CLPAD_SCHEMA(clpad_cell_owner, CLPAD_NUMBER(clpad_cell_owner, object));

static const clpad_schema site = CLPAD_SCHEMA(
    clpad_shadow_site, CLPAD_NUMBER(clpad_shadow_site, index), CLPAD_SIGNED_NUMBER(clpad_shadow_site, object),
    CLPAD_FLAG(clpad_shadow_site, seeds_exchange), CLPAD_LIST_OF(clpad_shadow_site, owners, owner_count, owner));

static const clpad_schema object =
    CLPAD_SCHEMA(clpad_shadowed, CLPAD_NUMBER(clpad_shadowed, object), CLPAD_NUMBER(clpad_shadowed, granule),
                 CLPAD_NUMBER(clpad_shadowed, cell), CLPAD_SIGNED_NUMBER(clpad_shadowed, size_argument));

const clpad_schema clpad_shadow_schema =
    CLPAD_SCHEMA(clpad_shadow_part, CLPAD_LIST_OF(clpad_shadow_part, sites, site_count, site),
                 CLPAD_LIST_OF(clpad_shadow_part, objects, object_count, object),
                 CLPAD_NUMBER(clpad_shadow_part, fixed_cells), CLPAD_NUMBER_UP_TO(clpad_shadow_part, planes, 11),
                 CLPAD_NUMBER_UP_TO(clpad_shadow_part, value_words, 4), CLPAD_FLAG(clpad_shadow_part, has_memory),
                 CLPAD_FLAG(clpad_shadow_part, has_ledger), CLPAD_FLAG(clpad_shadow_part, has_lane_cells));
