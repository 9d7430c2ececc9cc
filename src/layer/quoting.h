#ifndef CLPAD_LAYER_QUOTING_H
#define CLPAD_LAYER_QUOTING_H

#include "layer/macros.h"

/* Rewrites the definitions in a unit's "options" so that they mean to the front end what they meant to the driver.
 * False if that cannot be learnt. */
bool clpad_settle_quotes(const clpad_macro_device *target, json_t *unit);

#endif
