/* Work that the layer leaves to the command's keeper, which does it beside the application. An order that is lost
 * costs only time. */
#ifndef CLPAD_LAYER_LAUNCH_ORDERS_H
#define CLPAD_LAYER_LAUNCH_ORDERS_H

#include "checks/twin.h"
#include "layer/launch/inquiry.h"
#include "layer/state/kernel.h"

void clpad_order_binary(const clpad_device_state *state, clpad_key key, const char *source, const char *options);

/* Whether the next two are of any use. */
bool clpad_has_builders(const clpad_device_state *state);

/* Sets the order's key. False if none was left. */
bool clpad_order_twin(const clpad_device_state *state, const clpad_twin_plan *plan, const char *variant,
                      const char *room, clpad_key *key);
void clpad_order_stand_in(clpad_device_state *state, const clpad_build_source *source, const char *kernel,
                          clpad_key key, int64_t rank);

/* All that the checks in use can have. */
unsigned clpad_stand_in_spares(void);

/* The device's memory is short, and builders take some. Returns whether there were any. */
bool clpad_dismiss_builders(void);

/* At the first inquiry about a source, which is for `kernel`: the plans of the others that the application has made
 * from its program. */
void clpad_order_plans(const clpad_inquiry *inquiry, clpad_build_source *source, const clpad_kernel_record *kernel);

#endif
