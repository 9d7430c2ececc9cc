/* Work that the layer leaves to the command's keeper, which does it beside the application. An order that is lost
 * costs only time. */
#ifndef CLPAD_LAYER_LAUNCH_ORDERS_H
#define CLPAD_LAYER_LAUNCH_ORDERS_H

#include "layer/launch/inquiry.h"
#include "layer/state/kernel.h"

void clpad_order_binary(clpad_key key, const char *source, const char *options);

/* At the first inquiry about a source, which is for `kernel`: the plans of the others that the application has made
 * from its program. */
void clpad_order_plans(const clpad_inquiry *inquiry, clpad_build_source *source, const clpad_kernel_record *kernel);

#endif
