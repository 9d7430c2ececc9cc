/* The order that barriers, releases and acquires give to accesses, for both checks of races.
 *
 * A *signal* is one of a few bits, and stands for the address of an atomic. At a release, a work-item enters in its
 * slot of the table which sites it had come to, and on which signal; and in its group's slot, how many barriers it had
 * passed. At an acquire it notes the signal, and those that the signal's releasers had acquired. One access lies before
 * another if its site or its time was released on a signal that the other's work-item has acquired, and that is not too
 * early for it: each work-item draws a ticket at its first release, and an acquire's *horizon* is the number drawn by
 * then. Where signals, sites or slots share a bit or a word, that gives more order than there is, never less. */

#if __CK_STAMPED
#define __CK_START_CLOCK() __ck->time = __ck->fenced = 1
#define __CK_TICK(flags)                                                                                               \
    __ck->time += !__ck->off;                                                                                          \
    __ck->fenced = !__ck->off && (flags)&__CK_COVERS_GLOBAL ? __ck->time : __ck->fenced;                               \
    __ck_share_signals(__ck)
#else
#define __CK_START_CLOCK()
#define __CK_TICK(flags) __ck_share_signals(__ck)
#endif

#if __CK_ORDERS

#define __CK_SIGNALS 21
#define __CK_TICKETS __CK_SIGNALS /* this and the next are places in the table's header */
#define __CK_OWNERS (__CK_TICKETS + 1)
#define __CK_ALL_SIGNALS ((1u << __CK_SIGNALS) - 1)
#define __CK_HAS_RELEASED (1ul << 63)
#define __CK_SIGNALS_AT(acquired, reach) ((uint)((acquired) >> (reach)*__CK_SIGNALS) & __CK_ALL_SIGNALS)

/* Any release covers the atomics on its own signal, and in local memory is taken to cover all, so those have a bit in
 * common. */
#define __CK_ATOMICS_BIT 1u
#define __CK_SITE_BIT(number) (2u << (number) % 31)

/* The words of a work-item's slot, and of a group's. It has two shares: of what was released on its first signal, and
 * on all others. So a lock that was given up early does not vouch for what a later counter covers. */
enum { __CK_NOT_TICKET, __CK_HORIZON, __CK_SHARES };
enum { __CK_SIGNALLED, __CK_RELEASED, __CK_RELEASED_LOCAL = __CK_RELEASED + __CK_REACHES, __CK_SHARE };
/* Two sets of these take turns, so that a slow work-item does not inherit what a fast one acquires after the barrier.
 */
#define __CK_GROUP_ACQUIRED(time) (__CK_SHARES + 2 * __CK_SHARE + __CK_REACHES * ((time) % 2))

__CK_HOT volatile __global uint *__ck_slot(volatile __global uint *table, uint shape, ulong who, bool of_group) {
    uint bits = shape & 0xFF;
    ulong group = who >> __CK_WHO_BITS;
    ulong number = of_group ? group : group << (shape >> 8) | who & (1u << __CK_WHO_BITS) - 1;
    uint index = (uint)(number + (number >> bits)) & (1u << bits) - 1;
    return table + __CK_ORDER_HEADER + __CK_ORDER_SLOT * (index + (of_group << bits));
}

__CK_HOT void __ck_join_bits(volatile __global uint *word, uint bits) {
    if (bits & ~*word) atomic_or(word, bits);
}

__CK_HOT void __ck_start_order(__ck_context *context, __global uchar *stamps, uint shape) {
    context->releases = (volatile __global uint *)stamps;
    context->table_shape = shape;
    context->touched_local = context->touched_global = __CK_ATOMICS_BIT;
    context->covered_local = context->seen = 0;
    context->acquired = 0;
#pragma unroll
    for (int reach = 0; reach < __CK_REACHES; reach++) context->covered[reach] = context->covered_time[reach] = 0;
}

__CK_HOT void __ck_cover(__ck_context *context, uint covers, uint reach) {
    if (covers & __CK_COVERS_LOCAL) context->covered_local = context->touched_local;
#if __CK_STAMPED
#pragma unroll
    for (int i = 0; i < __CK_REACHES; i++) {
        if (i > reach || !(covers & __CK_COVERS_GLOBAL)) continue;
        context->covered[i] = context->touched_global;
        context->covered_time[i] = context->time;
    }
#endif
}

/* An address `takes` a free signal near its own, so that a few never share one, wherever their buffers lie.
 * __CK_SIGNALS if it has none. */
__CK_HOT uint __ck_signal(volatile __global uint *table, size_t address, bool takes) {
    uint name = (uint)(address >> 2) << 1 | 1;
    for (uint step = 0; step < 3; step++) {
        uint signal = (name % __CK_SIGNALS + step) % __CK_SIGNALS, owner = table[__CK_OWNERS + signal];
        if (!owner && !takes) return __CK_SIGNALS;
        if (!owner) owner = atomic_cmpxchg(table + __CK_OWNERS + signal, 0, name);
        if (!owner || owner == name) return signal;
    }
    return name % __CK_SIGNALS;
}

__CK_HOT volatile __global uint *__ck_share_for(volatile __global uint *slot, uint signal) {
    uint first = slot[__CK_SHARES + __CK_SIGNALLED];
    return slot + __CK_SHARES + (first && !(first >> signal & 1) ? __CK_SHARE : 0);
}

__CK_COLD void __ck_enter_release(volatile __global uint *table, uint shape, ulong who, uint signal, uint passed_on,
                                  uint4 sites, uint4 times, bool is_first) {
    volatile __global uint *own = __ck_slot(table, shape, who, false), *group = __ck_slot(table, shape, who, true);
    if (is_first) {
        uint ticket = atomic_inc(table + __CK_TICKETS);
        atomic_max(own + __CK_NOT_TICKET, ~ticket);
        if (~ticket > group[__CK_NOT_TICKET]) atomic_max(group + __CK_NOT_TICKET, ~ticket);
    }
    own = __ck_share_for(own, signal), group = __ck_share_for(group, signal);
    __ck_join_bits(table + signal, passed_on);
    __ck_join_bits(own + __CK_SIGNALLED, 1u << signal);
    __ck_join_bits(group + __CK_SIGNALLED, 1u << signal);
    for (int i = 0; i <= __CK_REACHES; i++, sites = sites.yzwx, times = times.yzwx) {
        __ck_join_bits(own + __CK_RELEASED + i, sites.x);
        if (times.x > 1 && times.x > group[__CK_RELEASED + i]) atomic_max(group + __CK_RELEASED + i, times.x);
    }
    __CK_PUBLISH();
}

/* A work-item may release what its sub-group did before their last barrier, so it does that in the name of each. */
#if __CK_SUB_GROUPS
#define __CK_FOR_LANES(name, context)                                                                                  \
    for (ulong name = (context)->who - get_sub_group_local_id(), end = name + get_sub_group_size(); name < end; name++)
#else
#define __CK_FOR_LANES(name, context) ulong name = (context)->who;
#endif

/* Before an atomic that writes. */
__CK_HOT void __ck_release(__ck_context *context, size_t address) {
    if (!(context->covered_local | context->covered[__CK_TO_GROUP])) return;
    __CK_FOR_LANES(who, context)
    __ck_enter_release(context->releases, context->table_shape, who, __ck_signal(context->releases, address, true),
                       __CK_SIGNALS_AT(context->acquired, __CK_TO_GROUP),
                       (uint4)(context->covered[0], context->covered[1], context->covered[2], context->covered_local),
                       (uint4)(context->covered_time[0], context->covered_time[1], context->covered_time[2], 0),
                       !(context->acquired & __CK_HAS_RELEASED));
    context->acquired |= __CK_HAS_RELEASED;
}

__CK_COLD uint __ck_signals_behind(volatile __global uint *table, uint shape, ulong who, uint signal) {
    __CK_PUBLISH();
    volatile __global uint *horizon = __ck_slot(table, shape, who, false) + __CK_HORIZON;
    uint drawn = table[__CK_TICKETS];
    if (drawn > *horizon) atomic_max(horizon, drawn);
    return 1u << signal | table[signal];
}

/* After an atomic whose result is used. */
__CK_HOT uint __ck_see(__ck_context *context, size_t address) {
    uint signals = __ck_signals_behind(context->releases, context->table_shape, context->who,
                                       __ck_signal(context->releases, address, true));
    context->seen |= signals;
    return signals;
}

#if __CK_STAMPED && __CK_HAS_BARRIERS
__CK_COLD void __ck_enter_acquire(volatile __global uint *table, uint shape, ulong who, ulong acquired, uint time) {
    for (int reach = 0; reach < __CK_REACHES; reach++)
        __ck_join_bits(__ck_slot(table, shape, who, true) + __CK_GROUP_ACQUIRED(time) + reach,
                       __CK_SIGNALS_AT(acquired, reach));
    __CK_PUBLISH();
}
#endif

__CK_HOT void __ck_acquire(__ck_context *context, uint signals, uint reach) {
    ulong before = context->acquired;
#pragma unroll
    for (int i = 0; i < __CK_REACHES; i++) context->acquired |= (ulong)(i <= reach ? signals : 0) << i * __CK_SIGNALS;
#if __CK_STAMPED && __CK_HAS_BARRIERS
    if (context->acquired != before)
        __ck_enter_acquire(context->releases, context->table_shape, context->who, context->acquired, context->time);
#endif
}

/* A barrier gives the whole group what one of them has acquired. */
__CK_HOT void __ck_share_signals(__ck_context *context) {
#if __CK_STAMPED
    volatile __global uint *group = __ck_slot(context->releases, context->table_shape, context->who, true);
    ulong shared = 0;
#pragma unroll
    for (int i = 0; i < __CK_REACHES; i++)
        shared |= (ulong)group[__CK_GROUP_ACQUIRED(context->time - 1) + i] << i * __CK_SIGNALS;
    context->acquired |= shared;
    if (shared) __ck_signals_behind(context->releases, context->table_shape, context->who, 0);
#endif
}

#if __CK_SUB_GROUPS
/* A sub-group's barrier gives each of its work-items what any has done or acquired. */
__CK_HOT void __ck_share_with_lanes(__ck_context *context) {
    uint4 own = (uint4)(context->touched_local, context->touched_global, context->acquired,
                        (context->acquired & ~__CK_HAS_RELEASED) >> 32),
          all = 0;
    for (uint lane = 0; lane < get_sub_group_size(); lane++)
        all |= (uint4)(sub_group_broadcast(own.x, lane), sub_group_broadcast(own.y, lane),
                       sub_group_broadcast(own.z, lane), sub_group_broadcast(own.w, lane));
    context->touched_local = all.x, context->touched_global = all.y;
    context->acquired |= (ulong)all.w << 32 | all.z;
    if (all.z | all.w) __ck_signals_behind(context->releases, context->table_shape, context->who, 0);
}
#endif

/* All signals if the owner of a slot may have released something before `me` acquired, and else none. */
__CK_HOT uint __ck_in_time(volatile __global uint *table, uint shape, ulong me, volatile __global uint *slot) {
    return ~slot[__CK_NOT_TICKET] < __ck_slot(table, shape, me, false)[__CK_HORIZON] ? __CK_ALL_SIGNALS : 0;
}

/* The furthest reach with which an access to global memory lies before now; -1 if it does not. */
__CK_HOT int __ck_reach_after(volatile __global uint *table, uint shape, ulong me, ulong acquired, ulong who,
                              uint site_bit, uint time) {
    volatile __global uint *own = __ck_slot(table, shape, who, false), *group = __ck_slot(table, shape, who, true);
    uint from_item = __ck_in_time(table, shape, me, own), from_group = __ck_in_time(table, shape, me, group);
    int reach = __CK_TO_DEVICE;
    for (; reach >= 0; reach--) {
        uint signals = 0;
        for (int at = __CK_SHARES; at < __CK_SHARES + 2 * __CK_SHARE; at += __CK_SHARE) {
            if (site_bit & own[at + __CK_RELEASED + reach]) signals |= from_item & own[at + __CK_SIGNALLED];
            if (time < group[at + __CK_RELEASED + reach]) signals |= from_group & group[at + __CK_SIGNALLED];
        }
        if (signals & __CK_SIGNALS_AT(acquired, reach)) break;
    }
    return reach;
}

/* Whether an access to local memory lies before now. */
__CK_HOT bool __ck_is_after(volatile __global uint *table, uint shape, ulong me, ulong acquired, ulong who,
                            uint site_bit) {
    volatile __global uint *own = __ck_slot(table, shape, who, false);
    uint signals = 0;
    for (int at = __CK_SHARES; at < __CK_SHARES + 2 * __CK_SHARE; at += __CK_SHARE)
        if (site_bit & own[at + __CK_RELEASED_LOCAL]) signals |= own[at + __CK_SIGNALLED];
    return signals & __CK_SIGNALS_AT(acquired, __CK_TO_GROUP) & __ck_in_time(table, shape, me, own);
}

#define __CK_IF_ORDERS(code) code
#else
#define __CK_IF_ORDERS(code)
__CK_HOT void __ck_share_signals(__ck_context *context) {}
#endif
