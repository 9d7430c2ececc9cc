#include "checks/rehearsal/part.h"

const clpad_schema clpad_rehearsal_part_schema =
    CLPAD_SCHEMA(clpad_rehearsal_part, CLPAD_FLAG(clpad_rehearsal_part, is_useful),
                 CLPAD_NUMBER(clpad_rehearsal_part, integers), CLPAD_TEXT(clpad_rehearsal_part, text));

const clpad_schema clpad_rehearsal_schema =
    CLPAD_SCHEMA(clpad_rehearsal, CLPAD_FLAG(clpad_rehearsal, is_clean), CLPAD_FLAG(clpad_rehearsal, operands_hold),
                 CLPAD_FLAG(clpad_rehearsal, variables_hold), CLPAD_NUMBER(clpad_rehearsal, arguments));
