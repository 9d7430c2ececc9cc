#ifndef CLPAD_LAYER_INCLUDES_H
#define CLPAD_LAYER_INCLUDES_H

#include "layer/macros.h"

/* If a unit has folders for its includes, gives it a "working_folder": where the driver looks there, among those.
 * False if that cannot be learnt. */
bool clpad_settle_includes(const clpad_macro_device *target, json_t *unit);

#endif
