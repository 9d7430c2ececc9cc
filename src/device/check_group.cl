/* What a whole work-group does together: set up its shadow, judge each barrier interval, vote on control flow,
 * and account for asynchronous copies. */
#if __CK_GROUP

/* The highest and the lowest party's stamps in this epoch; they are the same if there is only one, and 0 if none. */
__CK_HOT uint2 __ck_extremes(uint highest, uint flipped_lowest, uint now) {
    if (!__ck_current(highest, now)) return 0;
    return (uint2)(highest, __ck_current(flipped_lowest, now) ? flipped_lowest ^ __CK_PARTY_BITS : highest);
}

__CK_HOT uint2 __ck_plane_extremes(__ck_shadow shadow, uint cells, uint plane, uint cell, uint now) {
    return __ck_extremes(*__CK_WORD(shadow, cells, plane, cell), *__CK_WORD(shadow, cells, plane + 1, cell), now);
}

/* Reports the writer and the other work-item that lie furthest apart, if they are of two parties. */
__CK_HOT bool __ck_pair(__global uint *log, ulong who, uint cell, uint2 writers, uint2 others) {
    uint down = (writers.x ^ others.y) & __CK_PARTY_BITS, up = (writers.y ^ others.x) & __CK_PARTY_BITS;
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

/* The verdict on the cells `first`, `first + step`, ... for the epoch that ends. */
__CK_COLD void __ck_sweep(__CK_COLD_PARAMETERS, __global uint *log, uint first, uint step) {
    volatile __global uint *entries = __ck_claim(ledger, slots, cells, who, now);
    for (uint cell = first; cell < cells; cell += step) {
        uint written = *__CK_WORD(shadow, cells, __CK_WRITE_PLANE, cell);
        uint2 reads = 0, atomics = 0, atomic_loads = 0;
        if (__CK_READS) reads = __ck_plane_extremes(shadow, cells, __CK_READ_PLANE, cell, now);
        if (__CK_ATOMICS) atomics = __ck_plane_extremes(shadow, cells, __CK_ATOMIC_PLANE, cell, now);
        if (__CK_ATOMIC_LOADS) atomic_loads = __ck_plane_extremes(shadow, cells, __CK_ATOMIC_LOAD_PLANE, cell, now);
        for (uint plane = 0; __CK_EPOCH(now) == __CK_LAST_EPOCH && plane < __CK_VALUE_PLANE; plane++)
            *__CK_WORD(shadow, cells, plane, cell) = plane == __CK_WRITE_PLANE && written;
        if (written > 1 && !__ck_current(written, now) && !(reads.x && atomics.x)) continue;

        volatile __global uint *entry = entries + __CK_LEDGER_WORDS * (size_t)cell;
        uint2 writes = __ck_extremes(written, entry[__CK_LOWEST_WRITE], now);
        uint suspect = entry[__CK_SUSPECT_READ];
        bool several = writes.x != writes.y;
        bool raced = several && (written & __CK_VARIED || __ck_values_differ(shadow, cells, cell, entry));
        if (suspect || several || entry[__CK_ONES] | entry[__CK_ZEROS])
            for (int i = 0; i < __CK_LEDGER_WORDS; i++) entry[i] = 0;

        if (raced) __ck_report_race(log, who, writes.x, writes.y, cell);
        raced |= __ck_pair(log, who, cell, writes, reads);
        raced |= __ck_pair(log, who, cell, writes, atomics);
        raced |= __ck_pair(log, who, cell, writes, atomic_loads);
        raced |= __ck_pair(log, who, cell, atomics, reads);
        /* Whether a read that races came too early is a matter of scheduling, and the race is the cause. A driver that
         * runs one work-item at a time does not keep the lockstep that the user assumes. */
        raced |= __CK_RUNS_ITEMS_IN_TURN && __CK_LOCKSTEP_BITS && writes.x && __CK_ITEM(written ^ suspect);
        if (suspect && !raced && !several && written != 1)
            __ck_report_unwritten(log, __ck_author(who, suspect), __CK_SITE(suspect), cell);
    }
    __CK_PUBLISH();
}

__CK_COLD void __ck_give_up_ledger(__global uint *ledger, uint slots, uint cells, ulong who) {
    atomic_xchg(__ck_ledger_slot(ledger, slots, cells, who), 0);
}

/* Follows a barrier that ends an epoch, if `ends`. */
__CK_HOT void __ck_next_epoch(__ck_context *context, bool ends) {
#if __CK_RACES
    uint epoch = __CK_EPOCH(context->now);
    bool due = ends && (context->shadow[__CK_ALARM] == epoch || epoch == __CK_LAST_EPOCH);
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
        if (epoch == __CK_LAST_EPOCH) context->now += __CK_FIRST_EPOCH << __CK_EPOCH_SHIFT;
    }
    context->now += (uint)ends << __CK_EPOCH_SHIFT;
#if __CK_COPIES
    if (ends) context->lowest = ~0u, context->highest = 0;
#endif
#endif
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
    context->cells = cells;
    context->ledger = ledger;
    context->ledger_slots = ledger_slots;
    context->item = (uint)context->who & ((1u << __CK_WHO_BITS) - 1);
    context->items = get_local_size(0) * get_local_size(1) * get_local_size(2);
#if __CK_SUB_GROUPS
    context->now = __CK_FIRST_EPOCH << __CK_EPOCH_SHIFT | get_sub_group_id() << __CK_ITEM_SHIFT;
#else
    context->now = __CK_FIRST_EPOCH << __CK_EPOCH_SHIFT | context->item << __CK_ITEM_SHIFT;
#endif
    context->round = 0;
    __ck_finish_copies(context, 0);
#if __CK_COPIES
    context->lowest = ~0u, context->highest = 0;
#endif
#ifdef __CK_POOLED
    shadow += (uint)(context->who >> __CK_WHO_BITS) % scratch_slots *
              (size_t)(__CK_SHADOW_HEADER + (__CK_VALUE_PLANE + __CK_VALUE_WORDS) * cells);
    if (!context->item)
        while (atomic_cmpxchg(__ck_scratch_lock(context, scratch_slots), 0, 1)) {
        }
    barrier(CLK_GLOBAL_MEM_FENCE);
#endif
    context->shadow = shadow;
    for (uint i = context->item; i < __CK_SHADOW_HEADER + __CK_VALUE_PLANE * cells; i += context->items) shadow[i] = 0;
}

/* Counts the padding of an array's elements as written. Each work-item marks the words that it cleared. */
__CK_HOT void __ck_forgive_padding(__ck_context *context, uint first, uint count, uint period, ulong padding) {
    for (uint i = context->item; i < __CK_SHADOW_HEADER + first + count; i += context->items)
        if (i >= __CK_SHADOW_HEADER + first && padding >> (i - __CK_SHADOW_HEADER - first) % period & 1)
            context->shadow[i] = 1;
}

__CK_HOT void __ck_set_out(void) { barrier(__CK_SHADOW_FENCE); }

/* The last work-item to leave judges the last epoch, which takes no barrier. */
__CK_HOT void __ck_leave(__ck_context *context, bool stamped, uint scratch_slots) {
#ifdef __CK_POOLED
    __CK_PUBLISH();
#else
    if (!stamped) return;
    __CK_ORDER();
#endif
#if __CK_RUNS_ITEMS_IN_TURN
    if (++context->shadow[__CK_LEFT] != context->items) return;
#else
    if (atomic_inc(context->shadow + __CK_LEFT) + 1 != context->items) return;
#endif
    if (__CK_RACES && __CK_RARELY(context->shadow[__CK_ALARM] == __CK_EPOCH(context->now))) {
        __CK_PUBLISH();
        __ck_sweep(__CK_COLD_ARGUMENTS(context), context->log, 0, 1);
        __ck_give_up_ledger(context->ledger, context->ledger_slots, context->cells, context->who);
    }
#ifdef __CK_POOLED
    atomic_xchg(__ck_scratch_lock(context, scratch_slots), 0);
#endif
}

/* Votes. Where the front end cannot prove that a group stays together, every work-item walks through every
 * barrier, and those that the program would have kept away are turned off meanwhile. A vote is the number of its round.
 * Rounds alternate between two words, so that one barrier for each is enough. */
__CK_HOT __ck_shadow __ck_ballot(__ck_context *context, uint box) {
    return context->shadow + box + (context->round & 1);
}

__CK_HOT void __ck_cast(__ck_context *context, bool is_for, bool is_against) {
    context->round++;
    if (is_for) *__ck_ballot(context, __CK_FOR) = context->round;
    if (is_against) *__ck_ballot(context, __CK_AGAINST) = context->round;
}

__CK_HOT bool __ck_has_votes(__ck_context *context, uint box) { return *__ck_ballot(context, box) == context->round; }

/* Whether any work-item votes. */
__CK_HOT bool __ck_vote(__ck_context *context, bool votes) {
    __ck_cast(context, votes, false);
    __ck_gather();
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    return __ck_has_votes(context, __CK_FOR);
}

/* These two stand around a barrier that some work-items may have been kept from. One that comes objects if its flags
 * leave local memory out. The second says whether any came, and none objected. */
__CK_HOT void __ck_arrive(__ck_context *context, bool objects) {
    __ck_cast(context, !context->off, !context->off && objects);
}

__CK_HOT bool __ck_meet(__ck_context *context, uint site, bool may_object) {
    bool some_came = __ck_has_votes(context, __CK_FOR);
    if (__CK_BARRIERS && __CK_RARELY(some_came && context->off))
        __ck_report(context->log, __CK_KEY(__CK_DIVERGENCE, site), context->who, context->why, 0, 0, 0, 0, 0);
    return some_came & !(may_object && __ck_has_votes(context, __CK_AGAINST));
}

/* Whether the whole group has come to a work-group function. */
__CK_HOT bool __ck_agree(__ck_context *context, uint site) {
    __ck_cast(context, !context->off, context->off);
    __ck_gather();
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    return __ck_meet(context, site, true);
}

/* Whether a cell that a copy touches was touched earlier in this epoch; by this work-item, if `own`. */
__CK_HOT bool __ck_check_copied_cell(__ck_context *context, uint site, uint cell, bool writes, bool own) {
    uint now = context->now;
    for (uint plane = 0; plane < __CK_VALUE_PLANE && __CK_RACES && context->items > 1; plane += plane ? 2 : 1) {
        uint other = *__CK_AT(context, plane, cell), copy = __CK_WITH_SITE(other, site);
        bool conflicts = writes || plane == __CK_WRITE_PLANE || (__CK_ATOMICS && plane == __CK_ATOMIC_PLANE);
        if (!conflicts || !__ck_current(other, now) || (own && __CK_ITEM(other ^ now))) continue;
        __ck_report_race(context->log, context->who, writes ? copy : other, writes ? other : copy, cell);
        return true;
    }
    return false;
}

/* The local side of an asynchronous copy. It races with all that the group did to those cells in this epoch, and
 * with what __ck_meet_copies sees until it is waited for. */
__CK_HOT void __ck_start_copy(__ck_context *context, uint copy, uint site, __ck_ref ref, size_t offset, size_t count,
                              uint element, bool writes) {
    uint first = count ? __ck_cell(ref, offset) : 0, end = first + (uint)count * __ck_cell_count(ref, element);
#if __CK_RUNS_ITEMS_IN_TURN
    /* PoCL miscompiles barriers in a branch here, and none is needed: the running work-item's stamps are the
     * highest so far, the first work-item comes before all reads, and the last after all writes. */
#if __CK_COPIES
    for (uint cell = max(first, context->lowest); cell < min(end, context->highest + 1); cell++)
        __ck_check_copied_cell(context, site, cell, writes, true);
#endif
    uint from = context->item == (writes ? 0 : context->items - 1) ? first : end, step = 1;
#else
    barrier(__CK_SHADOW_FENCE);
    uint from = first + context->item, step = context->items;
#endif
    for (uint cell = from; cell < end; cell += step) {
        bool raced = !__CK_RUNS_ITEMS_IN_TURN && __ck_check_copied_cell(context, site, cell, writes, false);
        __ck_meet_copies(context, cell, __CK_STAMP_OF(context, site), writes);
        if (*__CK_AT(context, __CK_WRITE_PLANE, cell)) continue;
        if (writes)
            *__CK_AT(context, __CK_WRITE_PLANE, cell) = 1;
        else if (__CK_UNINIT && !raced)
            __ck_report_unwritten(context->log, context->who, site, cell);
    }
#if !__CK_RUNS_ITEMS_IN_TURN
    barrier(__CK_SHADOW_FENCE);
#endif
#if __CK_COPIES
    __ck_copy *entry = &context->copies[copy];
    entry->first = first;
    entry->count = end - first;
    entry->site = site;
    entry->writes = writes;
#endif
}

#endif
