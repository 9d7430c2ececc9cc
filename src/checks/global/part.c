#include "checks/global/part.h"

#include "checks/memory/part.h"

static const clpad_schema site = CLPAD_SCHEMA(
    clpad_global_site, CLPAD_NUMBER(clpad_global_site, index), CLPAD_NUMBER_UP_TO(clpad_global_site, start, 128),
    CLPAD_NUMBER_UP_TO(clpad_global_site, rewritten, 128), CLPAD_NUMBER_UP_TO(clpad_global_site, kind, 7),
    CLPAD_NUMBER_UP_TO(clpad_global_site, granule, 16), CLPAD_FLAG(clpad_global_site, seeds_exchange),
    CLPAD_FLAG(clpad_global_site, is_copy), CLPAD_FLAG(clpad_global_site, roams));

static const clpad_schema use =
    CLPAD_SCHEMA(clpad_global_use, CLPAD_NUMBER(clpad_global_use, site), CLPAD_NUMBER(clpad_global_use, argument),
                 CLPAD_NUMBER(clpad_global_use, offset));

const clpad_schema clpad_global_schema = CLPAD_SCHEMA(
    clpad_global_part, CLPAD_LIST_OF(clpad_global_part, sites, site_count, site),
    CLPAD_LIST_OF(clpad_global_part, uses, use_count, use),
    CLPAD_LIST_OF(clpad_global_part, terms, term_count, clpad_term_schema), CLPAD_FLAG(clpad_global_part, has_loaders),
    CLPAD_FLAG(clpad_global_part, is_timed), CLPAD_FLAG(clpad_global_part, has_sub_groups));
