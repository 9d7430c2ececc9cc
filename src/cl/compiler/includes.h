#ifndef CLPAD_CL_COMPILER_INCLUDES_H
#define CLPAD_CL_COMPILER_INCLUDES_H

#include "cl/compiler/macros.h"

/* If a unit has folders for its includes, gives it a "working_folder": where the driver looks there, among those.
 * False if that cannot be learnt. */
bool clpad_settle_includes(const clpad_compiler *target, json_t *unit);

#endif
