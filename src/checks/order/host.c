/* Sizes the table of releases. */
#include "checks/order/host.h"

#include "base/bits.h"
#include "checks/check.h"
#include "checks/order/layout.h"
#include "checks/order/part.h"

enum { MOST_SLOT_BITS = 16 };

unsigned clpad_item_bits(const clpad_launch_facts *facts) {
    const size_t *size = facts->local_size;
    unsigned bits = size[0] ? clpad_bits_for(size[0] * size[1] * size[2]) : clpad_group_bits(facts);
    return bits < __CK_WHO_BITS ? bits : __CK_WHO_BITS;
}

unsigned clpad_group_bits(const clpad_launch_facts *facts) { return clpad_bits_for(facts->group_count); }

void clpad_bind_releases(const clpad_launch_facts *facts, clpad_binding *binding) {
    unsigned bits = clpad_item_bits(facts) + clpad_group_bits(facts);
    if (bits > MOST_SLOT_BITS) bits = MOST_SLOT_BITS;
    clpad_binding_set(binding, CLPAD_WORD_ORDER, clpad_item_bits(facts) << 8 | bits);
    binding->stamp_bytes = binding->cleared_bytes =
        sizeof(uint32_t) * (__CK_ORDER_HEADER + (2 * __CK_ORDER_SLOT << bits));
}

static const char *bind(const clpad_twin_plan *plan, const clpad_launch_facts *facts, clpad_binding *binding) {
    const clpad_order_part *part = plan->parts[CLPAD_CHECK_order];
    if (part->orders_local) clpad_bind_releases(facts, binding);
    return NULL;
}

const clpad_check clpad_order_check = {.schema = &clpad_order_schema, .bind = bind};
