#include "checks/check.h"
#include "checks/rehearsal/part.h"

const clpad_check clpad_rehearsal_check = {.schema = &clpad_rehearsal_part_schema};
