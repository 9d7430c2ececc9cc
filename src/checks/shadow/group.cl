/* Sets up a group's shadow, and ends it. */
#if __CK_GROUP

/* In race/verdict.cl. */
__CK_COLD void __ck_sweep(__CK_COLD_PARAMETERS, __global uint *log, uint first, uint step);

__CK_COLD void __ck_give_up_ledger(__global uint *ledger, uint slots, uint cells, ulong who) {
    atomic_xchg(__ck_ledger_slot(ledger, slots, cells, who), 0);
}

/* All but those with a bit in `running`. */
__CK_HOT void __ck_finish_copies(__ck_context *context, ulong running) {
#if __CK_COPIES
#pragma unroll
    for (int i = 0; i < __CK_COPIES; i++)
        if (i >= 64 || !(running >> i & 1)) context->copies[i].count = 0;
#endif
}

/* With __CK_POOLED the shadow is a slot of `scratch`, and the slots' locks follow the ledger. */
__CK_HOT volatile __global uint *__ck_scratch_lock(__ck_context *context, uint slots) {
    return context->ledger + context->ledger_slots * (size_t)(__CK_LEDGER_HEADER + __CK_LEDGER_WORDS * context->cells) +
           (uint)(context->who >> __CK_WHO_BITS) % slots;
}

/* Clears the shadow. The caller may mark more cells, and then calls __ck_set_out. */
__CK_HOT void __ck_enter(__ck_context *context, __ck_shadow shadow, uint cells, __global uint *ledger,
                         uint ledger_slots, uint scratch_slots) {
    if (__CK_LIGHT) cells = 0;
    context->cells = cells;
    context->ledger = ledger;
    context->ledger_slots = ledger_slots;
    context->item = (uint)context->who & ((1u << __CK_WHO_BITS) - 1);
    context->items = get_local_size(0) * get_local_size(1) * get_local_size(2);
    context->now = __CK_FIRST_INTERVAL << __CK_INTERVAL_SHIFT | context->item << __CK_ITEM_SHIFT;
    context->round = 0;
    __ck_finish_copies(context, 0);
#if __CK_COPIES
    context->lowest = ~0u, context->highest = 0;
#endif
#ifdef __CK_POOLED
    shadow += (uint)(context->who >> __CK_WHO_BITS) % scratch_slots * (size_t)__CK_SHADOW_WORDS(cells);
    if (!context->item) {
        while (atomic_cmpxchg(__ck_scratch_lock(context, scratch_slots), 0, 1)) {
        }
        __CK_ACQUIRE();
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
#endif
    context->shadow = shadow;
    for (uint i = context->item; i < __CK_SHADOW_HEADER + __CK_VALUE_PLANE * cells; i += context->items) shadow[i] = 0;
#if __CK_LANE_CELLS
    if (context->item == __CK_LANES % context->items) shadow[__CK_LANES] = context->lanes;
    for (uint i = __CK_FIRST_LANE_WORD(__CK_PLANES, cells) + context->item; i < __CK_SHADOW_WORDS(cells);
         i += context->items)
        shadow[i] = 0;
#endif
}

__CK_HOT void __ck_set_out(void) { barrier(__CK_SHADOW_FENCE); }

/* The last work-item to leave judges the last interval, which takes no barrier. Those that leave with it help. */
__CK_HOT void __ck_leave(__ck_context *context, bool stamped, uint scratch_slots) {
#ifdef __CK_POOLED
    __CK_PUBLISH();
#else
    if (!stamped || __CK_LIGHT) return;
    __CK_ORDER();
#endif
    uint company = __ck_company();
#if __CK_RUNS_ITEMS_IN_TURN
    bool is_last = ++context->shadow[__CK_LEFT] == context->items;
#else
    bool is_last = atomic_inc(context->shadow + __CK_LEFT) + 1 == context->items;
#endif
    if (!__ck_poll(company, is_last)) return;
    bool is_due = __CK_RACES && context->shadow[__CK_ALARM] == __CK_INTERVAL(context->now);
    if (__CK_RARELY(is_due)) {
        __CK_PUBLISH();
        __ck_sweep(__CK_COLD_ARGUMENTS(context), context->log, __ck_place_in(company), __builtin_popcount(company));
    }
    __ck_wait_for(company);
    if (!is_last) return;
    if (__CK_RARELY(is_due)) __ck_give_up_ledger(context->ledger, context->ledger_slots, context->cells, context->who);
#ifdef __CK_POOLED
    __CK_ACQUIRE();
    atomic_xchg(__ck_scratch_lock(context, scratch_slots), 0);
#endif
}

#endif
