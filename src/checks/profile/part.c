#include "checks/profile/part.h"

#include "checks/profile/model.h"

static const clpad_schema site =
    CLPAD_SCHEMA(clpad_traced_site, CLPAD_NUMBER(clpad_traced_site, index), CLPAD_NUMBER(clpad_traced_site, row),
                 CLPAD_NUMBER(clpad_traced_site, record));

const clpad_schema clpad_profile_schema =
    CLPAD_SCHEMA(clpad_profile_part, CLPAD_LIST_OF(clpad_profile_part, traced_sites, traced_site_count, site),
                 CLPAD_NUMBER_UP_TO(clpad_profile_part, trace_depth, CLPAD_DEEPEST_TRACE),
                 CLPAD_NUMBER_UP_TO(clpad_profile_part, warp, CLPAD_WIDEST_WARP),
                 CLPAD_NUMBER_UP_TO(clpad_profile_part, banks, CLPAD_MOST_BANKS),
                 CLPAD_FLAG(clpad_profile_part, has_untraced_sites));
