/* Its records are those of the check for races. */
#include "checks/check.h"

const clpad_check clpad_lanes_check = {0};
