#include "checks/order/part.h"

const clpad_schema clpad_order_schema = CLPAD_SCHEMA(
    clpad_order_part, CLPAD_FLAG(clpad_order_part, orders_local), CLPAD_FLAG(clpad_order_part, orders_global),
    CLPAD_FLAG(clpad_order_part, has_barriers), CLPAD_FLAG(clpad_order_part, has_sub_groups));
