#include "checks/race/part.h"

const clpad_schema clpad_race_schema =
    CLPAD_SCHEMA(clpad_race_part, CLPAD_NUMBER(clpad_race_part, warp_items), CLPAD_FLAG(clpad_race_part, has_warps));
