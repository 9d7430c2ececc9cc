/* Races and unwritten reads in local memory.
 *
 * Each cell of a few bytes has a word in each plane of the group's shadow. A word holds a stamp: the barrier
 * interval, the work-item and the site, in that order of significance. For each kind of access, one plane keeps
 * the highest stamp, and another that of the lowest work-item, if there are several. Those two tell whether any two
 * work-items conflict, and whether any two warps do. They do not depend on the order of the accesses, so neither do the
 * findings. An access that sees a possible conflict only raises the group's alarm; the verdict comes at the next
 * barrier, when the interval's stamps are complete. What only a conflict needs is kept in the ledger, a slot of global
 * memory that a group claims when it first needs it and leaves as zeros. */
#if __CK_GROUP

enum { __CK_ALARM, __CK_LEFT, __CK_FOR, __CK_AGAINST = __CK_FOR + 2, __CK_LANES = __CK_AGAINST + 2 };
enum {
    __CK_LOWEST_WRITE,
    __CK_SUSPECT_READ,
    __CK_LAST_STORE,
    __CK_FIRST_STORE,
    __CK_ONES = __CK_LEDGER_STAMPS,
    __CK_ZEROS = __CK_ONES + __CK_VALUE_WORDS
};
#define __CK_LEDGER_WORDS (__CK_LEDGER_STAMPS + 2 * __CK_VALUE_WORDS)

/* The plane of writes also has 0 for never written, and 1 for written at some earlier time. Its lowest work-item is in
 * the ledger. The planes of values have what the interval's first writer stored. */
#define __CK_WRITE_PLANE 0
#define __CK_READ_PLANE 1
#define __CK_ATOMIC_PLANE (__CK_READ_PLANE + 2 * __CK_READS)
#define __CK_ATOMIC_LOAD_PLANE (__CK_ATOMIC_PLANE + 2 * __CK_ATOMICS)
#define __CK_VALUE_PLANE (__CK_ATOMIC_LOAD_PLANE + 2 * __CK_ATOMIC_LOADS)
#define __CK_PLANES (__CK_VALUE_PLANE + __CK_VALUE_WORDS + __CK_FLOWS)
#define __CK_SHADOW_WORDS(cells) __CK_WORDS_OF_SHADOW(__CK_PLANES, __CK_VALUE_WORDS, __CK_LANE_CELLS, cells)
#define __CK_WORD(shadow, cells, plane, cell) ((shadow) + __CK_SHADOW_HEADER + (plane) * (cells) + (cell))
#define __CK_AT(context, plane, cell) __CK_WORD((context)->shadow, (context)->cells, plane, cell)

/* The last bit of a write's stamp says that the cell has had several values in this interval, or one that is not known.
 */
#define __CK_VARIED 1u
#define __CK_ITEM_SHIFT (1 + __CK_SITE_BITS)
#define __CK_INTERVAL_SHIFT (__CK_ITEM_SHIFT + __CK_ITEM_BITS)
#define __CK_INTERVAL(stamp) ((stamp) >> __CK_INTERVAL_SHIFT)
#define __CK_ITEM(stamp) ((stamp) >> __CK_ITEM_SHIFT & ((1u << __CK_ITEM_BITS) - 1))
#define __CK_SITE(stamp) ((stamp) >> 1 & ((1u << __CK_SITE_BITS) - 1))
#define __CK_WITH_SITE(stamp, site) ((stamp) >> __CK_ITEM_SHIFT << __CK_ITEM_SHIFT | (site) << 1)
#define __CK_STAMP_OF(context, site) ((context)->now | (site) << 1)
/* Work-items that are taken to be in lockstep are one party, and do not race with each other. With these bits flipped,
 * the lowest party has the highest stamp. */
#define __CK_PARTY_SHIFT (__CK_ITEM_SHIFT + __CK_WARP_BITS)
#define __CK_PARTY_BITS ((1u << __CK_INTERVAL_SHIFT) - (1u << __CK_PARTY_SHIFT))
#define __CK_FIRST_INTERVAL 2u
#define __CK_LAST_INTERVAL __CK_INTERVAL(~0u)

/* How an access is checked: what else its barrier interval may do to the same object decides. */
enum { __CK_STAMP = 1, __CK_DEFER = 2, __CK_MUST_BE_WRITTEN = 4, __CK_IS_ALONE = 8 };

/* For an access that race/slices.h has cleared. Where a party is not truly in lockstep, its stamps must excuse reads
 * that come too early. */
#if defined(__CK_X) && __CK_Y * __CK_Z == 1 && !(__CK_RUNS_ITEMS_IN_TURN && __CK_WARP_BITS && __CK_UNINIT)
#define __CK_SLICED __CK_IS_ALONE
#else
#define __CK_SLICED 0
#endif

/* Of two conflicting accesses, each stamps its own plane and then looks at the other's, so one sees the other.
 * NVIDIA's local memory keeps that order by itself, and so does a driver that runs one work-item at a time. */
#if __CK_RUNS_ITEMS_IN_TURN || (__CK_KEEPS_LOCAL_ORDER && !defined(__CK_POOLED))
#define __CK_ORDER() ((void)0)
#else
#define __CK_ORDER() mem_fence(__CK_SHADOW_FENCE)
#endif

__CK_HOT uint __ck_raise(__ck_shadow word, uint stamp) {
#if __CK_RUNS_ITEMS_IN_TURN
    uint old = *word;
    *word = old > stamp ? old : stamp;
    return old;
#else
    return atomic_max(word, stamp);
#endif
}

__CK_HOT void __ck_set_bits(__ck_shadow word, uint bits) {
#if __CK_RUNS_ITEMS_IN_TURN
    *word |= bits;
#else
    atomic_or(word, bits);
#endif
}

__CK_HOT bool __ck_current(uint stamp, uint now) { return (stamp ^ now) < 1u << __CK_INTERVAL_SHIFT; }

/* From this interval, and from another party. Beside sub-group barriers, a party is a sub-group (order/lanes.cl). */
__CK_HOT bool __ck_foreign(__ck_shadow shadow, uint stamp, uint now) {
    bool is_other = (stamp ^ now) - (1u << __CK_PARTY_SHIFT) < __CK_PARTY_BITS;
#if __CK_LANE_CELLS
    uint lanes = shadow[__CK_LANES];
    return is_other && __ck_first_lane(__CK_ITEM(stamp), lanes) != __ck_first_lane(__CK_ITEM(now), lanes);
#else
    return is_other;
#endif
}

__CK_HOT volatile __global uint *__ck_ledger_slot(__global uint *ledger, uint slots, uint cells, ulong who) {
    return ledger + (uint)(who >> __CK_WHO_BITS) % slots * (size_t)(__CK_LEDGER_HEADER + __CK_LEDGER_WORDS * cells);
}

/* Waits only for a group that is running. The interval's parity keeps a fast work-item from taking last interval's
 * claim, which is about to be given up, for its own. */
__CK_HOT volatile __global uint *__ck_claim(__global uint *ledger, uint slots, uint cells, ulong who, uint now) {
    volatile __global uint *slot = __ck_ledger_slot(ledger, slots, cells, who);
    uint token = (uint)(who >> __CK_WHO_BITS) << 2 | (__CK_INTERVAL(now) & 1) << 1 | 1;
    for (uint holder = *slot; holder != token;) {
        holder = atomic_cmpxchg(slot, 0, token);
        if (!holder) break;
    }
    __CK_ACQUIRE();
    return slot + __CK_LEDGER_HEADER;
}

#define __CK_COLD_PARAMETERS __ck_shadow shadow, __global uint *ledger, uint slots, uint cells, ulong who, uint now
#define __CK_COLD_ARGUMENTS(c) (c)->shadow, (c)->ledger, (c)->ledger_slots, (c)->cells, (c)->who, (c)->now

/* The bytes of a cell, and word `i` of them. */
#if __CK_VALUE_WORDS > 2
typedef ulong2 __ck_value;
#define __CK_VALUE_WORD(value, i) (uint)(((i) < 2 ? (value).x : (value).y) >> (i) % 2 * 32)
#elif __CK_VALUE_WORDS > 1
typedef ulong __ck_value;
#define __CK_VALUE_WORD(value, i) (uint)((value) >> 32 * (i))
#else
typedef uint __ck_value;
#define __CK_VALUE_WORD(value, i) (value)
#endif

__CK_HOT void __ck_enter_in_ledger(volatile __global uint *word, uint stamp) {
    if (stamp > *word) atomic_max(word, stamp);
}

/* Raises the alarm. `unwritten` is the stamp of a read that has found no value, or 0. */
__CK_COLD void __ck_suspect(__CK_COLD_PARAMETERS, uint cell, uint unwritten) {
    shadow[__CK_ALARM] = __CK_INTERVAL(now);
    if (unwritten)
        __ck_enter_in_ledger(__ck_claim(ledger, slots, cells, who, now) + __CK_LEDGER_WORDS * (size_t)cell +
                                 __CK_SUSPECT_READ,
                             unwritten);
}

/* A stamp that sorts by its site first, and back. */
#define __CK_BY_SITE(stamp) (__CK_SITE(stamp) << __CK_ITEM_BITS | __CK_ITEM(stamp))
#define __CK_FROM_SITE(key, now)                                                                                       \
    (__CK_INTERVAL(now) << __CK_INTERVAL_SHIFT | ((key) & (1u << __CK_ITEM_BITS) - 1) << __CK_ITEM_SHIFT |             \
     (key) >> __CK_ITEM_BITS << 1)

/* Raises the alarm for a store that has met another, `old`. The ledger gets the lower party's stamp, the stores that
 * come first and last in the source, and the bits that a value has set and clear. */
__CK_COLD void __ck_suspect_store(__CK_COLD_PARAMETERS, uint cell, uint stamp, uint old, bool has_value,
                                  __ck_value value) {
    shadow[__CK_ALARM] = __CK_INTERVAL(now);
    volatile __global uint *entry = __ck_claim(ledger, slots, cells, who, now) + __CK_LEDGER_WORDS * (size_t)cell;
    if (__ck_foreign(shadow, old, stamp))
        __ck_enter_in_ledger(entry + __CK_LOWEST_WRITE, (min(old, stamp) & ~__CK_VARIED) ^ __CK_PARTY_BITS);
    __ck_enter_in_ledger(entry + __CK_LAST_STORE, max(__CK_BY_SITE(old), __CK_BY_SITE(stamp)));
    __ck_enter_in_ledger(entry + __CK_FIRST_STORE, ~min(__CK_BY_SITE(old), __CK_BY_SITE(stamp)));
    for (int i = 0; has_value && i < __CK_VALUE_WORDS; i++) {
        uint word = __CK_VALUE_WORD(value, i);
        if (word & ~entry[__CK_ONES + i]) atomic_or(entry + __CK_ONES + i, word);
        if (~word & ~entry[__CK_ZEROS + i]) atomic_or(entry + __CK_ZEROS + i, ~word);
    }
}

__CK_COLD void __ck_report_unwritten(__global uint *log, ulong who, uint site, uint cell) {
    __ck_report(log, __CK_KEY(__CK_UNWRITTEN, site), who, 0, 0, cell, 0, 0, 0);
}

/* A stamp's work-item, in the group of `who`. */
__CK_HOT ulong __ck_author(ulong who, uint stamp) { return who >> __CK_WHO_BITS << __CK_WHO_BITS | __CK_ITEM(stamp); }

/* `spread` has the bits in which the stamps of those that race differ. `does_more` says that a store stands for all
 * that its work-item has done to the cell. */
__CK_HOT void __ck_report_pair(__global uint *log, ulong who, uint writer, uint other, uint cell, uint spread,
                               bool does_more) {
    __ck_report(log, __CK_KEY(__CK_RACE, __CK_SITE(writer) << __CK_PAIR_SHIFT | __CK_SITE(other)),
                __ck_author(who, writer), __CK_ITEM(other), __CK_ITEM(spread), cell, does_more, 0, 0);
}

__CK_COLD void __ck_report_race(__global uint *log, ulong who, uint writer, uint other, uint cell) {
    __ck_report_pair(log, who, writer, other, cell, writer ^ other, false);
}

/* The cell of an offset. A base that is not aligned for its granule starts inside its first cell. */
__CK_HOT uint __ck_cell(__ck_ref ref, size_t offset) {
    uint shift = ref.tag >> __CK_GRANULE_SHIFT, granule = 1u << shift;
    uint skew = ref.tag & __CK_BY_ADDRESS || ref.align < granule ? (uint)ref.base & (granule - 1) : 0;
    return ref.cell + (((uint)offset + skew) >> shift);
}

__CK_HOT uint __ck_cell_count(__ck_ref ref, uint bytes) {
    return !__CK_LIGHT && ref.tag & __CK_SHADOWED ? bytes >> (ref.tag >> __CK_GRANULE_SHIFT) : 0;
}

/* An asynchronous copy races with whatever touches its cells before it is waited for. */
__CK_HOT void __ck_meet_copies(__ck_context *context, uint cell, uint stamp, bool writes) {
#if __CK_COPIES
    context->lowest = min(context->lowest, cell);
    context->highest = max(context->highest, cell);
#pragma unroll
    for (int i = 0; i < __CK_COPIES; i++) {
        struct __ck_copy copy = context->copies[i];
        uint theirs = __CK_WITH_SITE(stamp, copy.site);
        if (__CK_RARELY(cell - copy.first < copy.count && (writes || copy.writes)))
            __ck_report_race(context->log, context->who, writes ? stamp : theirs, writes ? theirs : stamp, cell);
    }
#endif
}

/* Enters a stamp in a pair of planes: the highest, and that of the lowest party. */
__CK_HOT void __ck_rank(__ck_context *context, uint plane, uint cell, uint stamp) {
    uint old = *__CK_AT(context, plane, cell);
    if (old < stamp) old = __ck_raise(__CK_AT(context, plane, cell), stamp);
    if (__ck_foreign(context->shadow, old, stamp)) {
        uint loser = (old < stamp ? old : stamp) ^ __CK_PARTY_BITS;
        if (loser > *__CK_AT(context, plane + 1, cell)) __ck_raise(__CK_AT(context, plane + 1, cell), loser);
    }
    __CK_ORDER();
}

__CK_HOT bool __ck_others_in(__ck_context *context, uint plane, uint cell) {
    uint first = *__CK_AT(context, plane, cell);
    return __ck_current(first, context->now) && (__ck_foreign(context->shadow, first, context->now) ||
                                                 __ck_current(*__CK_AT(context, plane + 1, cell), context->now));
}

enum { __CK_PLAIN_LOAD, __CK_ATOMIC_LOAD, __CK_ATOMIC_STORE, __CK_PLAIN_STORE };

#if __CK_ORDERS_LOCAL && __CK_RACES
/* Whether a stamp is no obstacle: it is old, this party's own, or released to this work-item. */
__CK_HOT bool __ck_is_past(__ck_shadow shadow, volatile __global uint *releases, uint shape, ulong acquired, ulong who,
                           uint now, uint stamp, bool is_atomic) {
    return !__ck_foreign(shadow, stamp, now) ||
           __ck_is_after(releases, shape, who, acquired, __ck_author(who, stamp),
                         is_atomic ? __CK_ATOMICS_BIT : __CK_SITE_BIT(__CK_SITE(stamp)));
}

/* Takes out of a cell the stamps that would conflict with this access, but lie before it. Whatever races with those
 * races with this one too. A load leaves the store that it follows, and then needs no stamp: this returns false. */
__CK_COLD bool __ck_retire(__ck_shadow shadow, uint cells, volatile __global uint *releases, uint shape, ulong acquired,
                           ulong who, uint now, uint cell, uint how) {
    uint written = *__CK_WORD(shadow, cells, __CK_WRITE_PLANE, cell);
    if (__ck_foreign(shadow, written, now) &&
        __ck_is_past(shadow, releases, shape, acquired, who, now, written, false)) {
        if (how == __CK_PLAIN_LOAD || how == __CK_ATOMIC_LOAD) return false;
        atomic_cmpxchg(__CK_WORD(shadow, cells, __CK_WRITE_PLANE, cell), written, 1);
    }
    for (uint plane = __CK_READ_PLANE; plane < __CK_VALUE_PLANE; plane += 2) {
        uint theirs = plane < __CK_ATOMIC_PLANE        ? __CK_PLAIN_LOAD
                      : plane < __CK_ATOMIC_LOAD_PLANE ? __CK_ATOMIC_STORE
                                                       : __CK_ATOMIC_LOAD;
        if (how != __CK_PLAIN_STORE && (how == theirs || how == __CK_ATOMIC_LOAD || theirs == __CK_ATOMIC_LOAD))
            continue;
        uint highest = *__CK_WORD(shadow, cells, plane, cell), lowest = *__CK_WORD(shadow, cells, plane + 1, cell);
        if (__ck_current(highest, now) &&
            __ck_is_past(shadow, releases, shape, acquired, who, now, highest, theirs != __CK_PLAIN_LOAD) &&
            __ck_is_past(shadow, releases, shape, acquired, who, now, lowest ^ __CK_PARTY_BITS,
                         theirs != __CK_PLAIN_LOAD)) {
            atomic_cmpxchg(__CK_WORD(shadow, cells, plane, cell), highest, 0);
            atomic_cmpxchg(__CK_WORD(shadow, cells, plane + 1, cell), lowest, 0);
        }
    }
    return true;
}

__CK_HOT bool __ck_needs_stamp(__ck_context *context, uint site, uint cell, uint how) {
    context->touched_local |= __CK_SITE_BIT(site);
    return !__CK_SIGNALS_AT(context->acquired, __CK_TO_GROUP) ||
           __ck_retire(context->shadow, context->cells, context->releases, context->table_shape, context->acquired,
                       context->who, context->now, cell, how);
}
#else
#define __ck_needs_stamp(context, site, cell, how) true
#endif

__CK_HOT void __ck_look(__ck_context *context, uint site, uint cell, uint mode, uint how) {
    uint stamp = __CK_STAMP_OF(context, site);
    if (mode & __CK_IS_ALONE) mode &= __CK_MUST_BE_WRITTEN;
    bool needed = __CK_UNINIT && mode & __CK_MUST_BE_WRITTEN, conflict = false;
    if (mode & (__CK_STAMP | __CK_DEFER) && !__ck_needs_stamp(context, site, cell, how)) return;
    if (mode & __CK_STAMP) {
        __ck_rank(context,
                  how == __CK_PLAIN_LOAD    ? __CK_READ_PLANE
                  : how == __CK_ATOMIC_LOAD ? __CK_ATOMIC_LOAD_PLANE
                                            : __CK_ATOMIC_PLANE,
                  cell, stamp);
        if (how == __CK_ATOMIC_STORE && __CK_READS) conflict = __ck_others_in(context, __CK_READ_PLANE, cell);
        if (how == __CK_PLAIN_LOAD && __CK_ATOMICS) conflict = __ck_others_in(context, __CK_ATOMIC_PLANE, cell);
    }
    if (mode & (__CK_STAMP | __CK_DEFER)) {
        uint written = *__CK_AT(context, __CK_WRITE_PLANE, cell);
        bool unwritten = needed && !written;
        if (__CK_RARELY(conflict | unwritten | __ck_foreign(context->shadow, written, stamp)))
            __ck_suspect(__CK_COLD_ARGUMENTS(context), cell, unwritten ? stamp : 0);
    } else if (needed && __CK_RARELY(!*(__CK_SHADOW_SPACE uint *)__CK_AT(context, __CK_WRITE_PLANE, cell))) {
        __ck_report_unwritten(context->log, context->who, site, cell);
    }
}

__CK_HOT void __ck_load(__ck_context *context, uint site, __ck_ref ref, size_t offset, uint bytes, uint mode) {
    uint first = __ck_cell(ref, offset);
    for (uint i = 0; i < __ck_cell_count(ref, bytes); i++) {
        __ck_look(context, site, first + i, mode, __CK_PLAIN_LOAD);
        __ck_meet_copies(context, first + i, __CK_STAMP_OF(context, site), false);
    }
}

/* Counts bytes as written, without a claim about who wrote them or when. */
__CK_HOT void __ck_mark(__ck_context *context, __ck_ref ref, size_t offset, uint bytes) {
    uint first = __ck_cell(ref, offset);
    for (uint i = 0; i < __ck_cell_count(ref, bytes); i++)
        if (!*__CK_AT(context, __CK_WRITE_PLANE, first + i))
            __ck_raise(__CK_AT(context, __CK_WRITE_PLANE, first + i), 1);
}

__CK_HOT void __ck_atomic(__ck_context *context, uint site, __ck_ref ref, size_t offset, uint bytes, uint mode,
                          bool writes) {
    uint first = __ck_cell(ref, offset);
    for (uint i = 0; i < __ck_cell_count(ref, bytes); i++) {
        __ck_look(context, site, first + i, mode, writes ? __CK_ATOMIC_STORE : __CK_ATOMIC_LOAD);
        __ck_meet_copies(context, first + i, __CK_STAMP_OF(context, site), writes);
    }
    if (!(mode & __CK_MUST_BE_WRITTEN)) __ck_mark(context, ref, offset, bytes);
}

/* If longs were read as ints, NVIDIA's compiler would keep the value in memory. */
__CK_HOT __ck_value __ck_read_value(const uchar *bytes, uint shift) {
    const __ck_any_long *longs = (const __ck_any_long *)bytes;
    ulong first = shift == 0                           ? *bytes
                  : shift == 1                         ? *(const __ck_any_short *)bytes
                  : shift == 2 || __CK_VALUE_WORDS < 2 ? *(const __ck_any_int *)bytes
                                                       : longs[0];
#if __CK_VALUE_WORDS > 2
    return (ulong2)(first, shift > 3 ? longs[1] : 0);
#else
    return first;
#endif
}

/* Several work-items may store one value. The interval's first writer leaves its value in the planes, and others add
 * theirs to the ledger, since the planes may not have it yet. */
__CK_HOT void __ck_stamp_write(__ck_context *context, uint site, uint cell, bool has_value, __ck_value value,
                               uint mode) {
    __ck_shadow word = __CK_AT(context, __CK_WRITE_PLANE, cell);
    (void)__ck_needs_stamp(context, site, cell, __CK_PLAIN_STORE);
    uint stamp = __CK_STAMP_OF(context, site) | !has_value, old = __ck_raise(word, stamp);
    bool second = __ck_foreign(context->shadow, old, stamp), to_ledger = false;
    if (!__ck_current(old, stamp)) {
#pragma unroll
        for (int i = 0; i < __CK_VALUE_WORDS; i++)
            if (has_value) *__CK_AT(context, __CK_VALUE_PLANE + i, cell) = __CK_VALUE_WORD(value, i);
    } else {
        bool varied = (old | stamp) & __CK_VARIED;
        /* Without an alarm, a work-item that meets its own stamp was the first writer. */
        to_ledger = !varied && (__CK_ITEM(old ^ stamp) || context->shadow[__CK_ALARM] == __CK_INTERVAL(stamp));
#pragma unroll
        for (int i = 0; i < __CK_VALUE_WORDS; i++)
            if (!varied && !to_ledger)
                varied = *__CK_AT(context, __CK_VALUE_PLANE + i, cell) != __CK_VALUE_WORD(value, i);
        if (varied && !((old > stamp ? old : stamp) & __CK_VARIED)) __ck_set_bits(word, __CK_VARIED);
    }
    __CK_ORDER();
    bool conflict = mode & __CK_STAMP && ((__CK_READS && __ck_others_in(context, __CK_READ_PLANE, cell)) ||
                                          (__CK_ATOMICS && __ck_others_in(context, __CK_ATOMIC_PLANE, cell)) ||
                                          (__CK_ATOMIC_LOADS && __ck_others_in(context, __CK_ATOMIC_LOAD_PLANE, cell)));
    bool unwritten = __CK_UNINIT && mode & __CK_MUST_BE_WRITTEN && !old;
    if (__CK_RARELY(second | to_ledger | conflict | unwritten)) {
        if (second | to_ledger)
            __ck_suspect_store(__CK_COLD_ARGUMENTS(context), cell, stamp, old, to_ledger, value);
        else
            __ck_suspect(__CK_COLD_ARGUMENTS(context), cell, unwritten ? stamp : 0);
    }
}

/* Without `has_value`, no other store counts as equal to this one. */
__CK_HOT void __ck_store(__ck_context *context, uint site, __ck_ref ref, size_t offset, uint bytes, uint mode,
                         bool has_value, const uchar *value) {
    uint first = __ck_cell(ref, offset), shift = ref.tag >> __CK_GRANULE_SHIFT;
    for (uint i = 0; i < __ck_cell_count(ref, bytes); i++) {
#if __CK_RACES
        if (!(mode & __CK_IS_ALONE)) {
            __ck_stamp_write(context, site, first + i, has_value,
                             has_value ? __ck_read_value(value + (i << shift), shift) : (__ck_value)0, mode);
            __ck_meet_copies(context, first + i, __CK_STAMP_OF(context, site), true);
            continue;
        }
#endif
        __ck_look(context, site, first + i, mode, __CK_PLAIN_LOAD);
        if (__CK_UNINIT) *__CK_AT(context, __CK_WRITE_PLANE, first + i) = 1;
    }
}

#endif
