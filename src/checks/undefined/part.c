#include "checks/undefined/part.h"

static const clpad_schema hazard = CLPAD_SCHEMA(clpad_hazard, CLPAD_NUMBER_UP_TO(clpad_hazard, kind, CLPAD_CONVERSION),
                                                CLPAD_NUMBER(clpad_hazard, file), CLPAD_NUMBER(clpad_hazard, line),
                                                CLPAD_TEXT(clpad_hazard, name), CLPAD_NUMBER(clpad_hazard, count),
                                                CLPAD_NUMBER(clpad_hazard, site), CLPAD_NUMBER(clpad_hazard, helper));

const clpad_schema clpad_undefined_schema =
    CLPAD_SCHEMA(clpad_undefined_part, CLPAD_LIST_OF(clpad_undefined_part, hazards, count, hazard));
