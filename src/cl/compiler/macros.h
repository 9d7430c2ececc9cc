/* What the device's compiler predefines, for the units of a request to the front end (docs/frontend.md). */
#ifndef CLPAD_CL_COMPILER_MACROS_H
#define CLPAD_CL_COMPILER_MACROS_H

#include "base/text.h"
#include "cl/driver.h"

#include <jansson.h>

typedef struct {
    cl_context context;
    cl_device_id device;
    cl_command_queue queue;
    const clpad_driver *driver;
} clpad_compiler;

/* Gives a unit its "probed", "generic", "event_bytes", "pointer_bytes" and "macros". False if the probe fails. */
bool clpad_macros_fill(const clpad_compiler *target, json_t *unit);

/* Probes `names`, and adds those that are defined to the unit and to what later units get. True if any is new. */
bool clpad_macros_learn(const clpad_compiler *target, json_t *unit, const json_t *names);

/* Replaces the null of each name in `macros` that is defined under `options` with its text. False if the probe fails.
 */
bool clpad_macros_expand(const clpad_compiler *target, const clpad_text *options, json_t *macros);

#endif
