#ifndef CLPAD_CL_COMPILER_QUOTING_H
#define CLPAD_CL_COMPILER_QUOTING_H

#include "cl/compiler/macros.h"

/* Rewrites the definitions in a unit's "options" so that they mean to the front end what they meant to the driver.
 * False if that cannot be learnt. */
bool clpad_settle_quotes(const clpad_compiler *target, json_t *unit);

#endif
