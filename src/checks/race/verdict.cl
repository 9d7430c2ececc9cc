/* Judges the stamps of one interval, once they are complete. */
#if __CK_GROUP

/* The highest and the lowest party's stamps in this interval; they are the same if there is only one, and 0 if none. */
__CK_HOT uint2 __ck_extremes(uint highest, uint flipped_lowest, uint now) {
    if (!__ck_current(highest, now)) return 0;
    return (uint2)(highest, __ck_current(flipped_lowest, now) ? flipped_lowest ^ __CK_PARTY_BITS : highest);
}

__CK_HOT uint2 __ck_plane_extremes(__ck_shadow shadow, uint cells, uint plane, uint cell, uint now) {
    return __ck_extremes(*__CK_WORD(shadow, cells, plane, cell), *__CK_WORD(shadow, cells, plane + 1, cell), now);
}

/* Reports the writer and the other work-item that lie furthest apart, if they are of two parties. */
__CK_HOT bool __ck_pair(__ck_shadow shadow, __global uint *log, ulong who, uint cell, uint2 writers, uint2 others) {
    uint down = __ck_foreign(shadow, writers.x, others.y) ? (writers.x ^ others.y) & __CK_PARTY_BITS : 0,
         up = __ck_foreign(shadow, writers.y, others.x) ? (writers.y ^ others.x) & __CK_PARTY_BITS : 0;
    if (!writers.x || !others.x || !(down | up)) return false;
    __ck_report_race(log, who, down >= up ? writers.x : writers.y, down >= up ? others.y : others.x, cell);
    return true;
}

__CK_HOT bool __ck_values_differ(__ck_shadow shadow, uint cells, uint cell, volatile __global uint *entry) {
    bool differ = false;
    for (int i = 0; i < __CK_VALUE_WORDS; i++) {
        uint first = *__CK_WORD(shadow, cells, __CK_VALUE_PLANE + i, cell);
        differ |= ((entry[__CK_ONES + i] | first) & (entry[__CK_ZEROS + i] | ~first)) != 0;
    }
    return differ;
}

/* Stores of different values. The two furthest apart may well be equal, as when all clear a flag and one sets it. So
 * the last store in the source is named, or else the first, if it is at another place than they. */
__CK_HOT void __ck_report_stores(__ck_shadow shadow, __global uint *log, ulong who, uint cell, uint2 writes, uint first,
                                 uint last) {
    uint high = __CK_SITE(writes.x), low = __CK_SITE(writes.y), spread = writes.x ^ writes.y;
    uint third = __CK_SITE(last) > max(high, low) ? last : high == low && __CK_SITE(first) < low ? first : 0;
    if (third) writes = (uint2)(third, __ck_foreign(shadow, third, writes.y) ? writes.y : writes.x);
    __ck_report_pair(log, who, writes.x, writes.y, cell, spread, false);
}

/* The verdict on the cells `first`, `first + step`, ... for the interval that ends. */
__CK_COLD void __ck_sweep(__CK_COLD_PARAMETERS, __global uint *log, uint first, uint step) {
    volatile __global uint *entries = __ck_claim(ledger, slots, cells, who, now);
    for (uint cell = first; cell < cells; cell += step) {
        uint written = *__CK_WORD(shadow, cells, __CK_WRITE_PLANE, cell);
        uint2 reads = 0, atomics = 0, atomic_loads = 0;
        if (__CK_READS) reads = __ck_plane_extremes(shadow, cells, __CK_READ_PLANE, cell, now);
        if (__CK_ATOMICS) atomics = __ck_plane_extremes(shadow, cells, __CK_ATOMIC_PLANE, cell, now);
        if (__CK_ATOMIC_LOADS) atomic_loads = __ck_plane_extremes(shadow, cells, __CK_ATOMIC_LOAD_PLANE, cell, now);
        for (uint plane = 0; __CK_INTERVAL(now) == __CK_LAST_INTERVAL && plane < __CK_VALUE_PLANE; plane++)
            *__CK_WORD(shadow, cells, plane, cell) = plane == __CK_WRITE_PLANE && written;
        if (written > 1 && !__ck_current(written, now) && !(reads.x && atomics.x)) continue;

        volatile __global uint *entry = entries + __CK_LEDGER_WORDS * (size_t)cell;
        uint2 writes = __ck_extremes(written, entry[__CK_LOWEST_WRITE], now);
        uint suspect = entry[__CK_SUSPECT_READ];
        bool several = writes.x != writes.y;
        bool raced = several && (written & __CK_VARIED || __ck_values_differ(shadow, cells, cell, entry));
        if (raced)
            __ck_report_stores(shadow, log, who, cell, writes, __CK_FROM_SITE(~entry[__CK_FIRST_STORE], now),
                               __CK_FROM_SITE(entry[__CK_LAST_STORE], now));
        if (suspect || several || entry[__CK_ONES] | entry[__CK_ZEROS])
            for (int i = 0; i < __CK_LEDGER_WORDS; i++) entry[i] = 0;

        if (several) __ck_lean_on_values(log);
        raced |= __ck_pair(shadow, log, who, cell, writes, reads);
        raced |= __ck_pair(shadow, log, who, cell, writes, atomics);
        raced |= __ck_pair(shadow, log, who, cell, writes, atomic_loads);
        raced |= __ck_pair(shadow, log, who, cell, atomics, reads);
        /* Whether a read that races came too early is a matter of scheduling, and the race is the cause. A driver that
         * runs one work-item at a time does not keep the lockstep that the user assumes. */
        raced |= __CK_RUNS_ITEMS_IN_TURN && __CK_WARP_BITS && writes.x && __CK_ITEM(written ^ suspect);
        if (suspect && !raced && !several && written != 1)
            __ck_report_unwritten(log, __ck_author(who, suspect), __CK_SITE(suspect), cell);
    }
    __CK_PUBLISH();
}

/* Follows a barrier that ends an interval, if `ends`. */
__CK_HOT void __ck_next_interval(__ck_context *context, bool ends) {
#if __CK_RACES
    uint interval = __CK_INTERVAL(context->now);
    bool due = ends && (context->shadow[__CK_ALARM] == interval || interval == __CK_LAST_INTERVAL);
    if (__CK_RARELY(due)) {
        __ck_sweep(__CK_COLD_ARGUMENTS(context), context->log, context->item, context->items);
#if __CK_COPIES_CODE_AT_BARRIERS
    } /* PoCL copies all the code that follows a barrier under a condition. */
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (__CK_RARELY(due)) {
#else
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
        if (!context->item) __ck_give_up_ledger(context->ledger, context->ledger_slots, context->cells, context->who);
        if (interval == __CK_LAST_INTERVAL) context->now += __CK_FIRST_INTERVAL << __CK_INTERVAL_SHIFT;
    }
    context->now += (uint)ends << __CK_INTERVAL_SHIFT;
#if __CK_COPIES
    if (ends) context->lowest = ~0u, context->highest = 0;
#endif
#endif
}

#endif
