/* Enters an access in a cell (history.cl), before it is made.
 *
 * To change a word, a work-item exchanges it for a mark that says busy. Several may store one value, and a cell has no
 * room for it. So the one that becomes the anchor makes its store under that mark, and the others compare their values
 * with the memory itself. A witness is written under the mark too. Nobody who has it waits for anything, so a warp in
 * lockstep cannot hang. */
#if __CK_STAMPED || __CK_LANE_CELLS

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

#define __CK_BUSY 1
#define __CK_FLAGS __CK_FLAG_BITS(__CK_GLOBAL_LOADERS, __CK_GLOBAL_TIMED)
#define __CK_LOW(word, bits) ((word) & (1ul << (bits)) - 1)
#define __CK_GRANULE_OF(format) ((format)&7)
#define __CK_SITE_BITS_OF(format) ((format) >> __CK_FORMAT_SITE & 15)
#define __CK_ITEM_BITS_OF(format) ((format) >> __CK_FORMAT_ITEM & 31)
#define __CK_GROUP_BITS_OF(format) ((format) >> __CK_FORMAT_GROUP & 63)

__CK_HOT ulong __ck_pack(__ck_stamp s, uint format) {
    ulong word = __CK_GLOBAL_TIMED ? (ulong)s.time << __CK_GROUP_BITS_OF(format) | s.group : s.group;
    word = (word << __CK_ITEM_BITS_OF(format) | s.item) << __CK_SITE_BITS_OF(format) | s.site;
    uint flags = __CK_GLOBAL_TIMED ? s.earlier : 0;
    if (__CK_GLOBAL_LOADERS) flags = flags << 2 | s.loaders;
    return word << __CK_FLAGS | ((flags << 2 | s.crowd) << 3 | s.kind) << 1;
}

__CK_HOT __ck_stamp __ck_unpack(ulong word, uint format) {
    __ck_stamp s;
    s.kind = (uint)word >> 1 & 7;
    s.crowd = (uint)word >> 4 & 3;
    s.loaders = __CK_GLOBAL_LOADERS ? (uint)word >> 6 & 3 : 0;
    s.earlier = __CK_GLOBAL_TIMED ? (uint)word >> __CK_FLAGS - 3 & 7 : 0;
    word >>= __CK_FLAGS;
    s.site = __CK_LOW(word, __CK_SITE_BITS_OF(format));
    word >>= __CK_SITE_BITS_OF(format);
    s.item = __CK_LOW(word, __CK_ITEM_BITS_OF(format));
    word >>= __CK_ITEM_BITS_OF(format);
    s.group = __CK_LOW(word, __CK_GROUP_BITS_OF(format));
    s.time = __CK_GLOBAL_TIMED ? word >> __CK_GROUP_BITS_OF(format) : 1;
    return s;
}

/* All later times are stamped as this one. */
__CK_HOT uint __ck_last_time(uint format) {
    uint bits = (format & __CK_FORMAT_WIDE ? 64 : 32) - __CK_FLAGS - __CK_SITE_BITS_OF(format) -
                __CK_ITEM_BITS_OF(format) - __CK_GROUP_BITS_OF(format);
    return !__CK_GLOBAL_TIMED || bits > 31 ? ~0u : (1u << bits) - 1;
}

__CK_HOT ulong __ck_peek(__global uchar *word, uint format) {
    return format & __CK_FORMAT_WIDE ? *(volatile __global ulong *)word : *(volatile __global uint *)word;
}

__CK_HOT void __ck_poke(__global uchar *word, uint format, ulong value) {
    if (format & __CK_FORMAT_WIDE)
        *(volatile __global ulong *)word = value;
    else
        *(volatile __global uint *)word = value;
}

/* Makes it busy, and returns what it was. */
__CK_HOT ulong __ck_seize(__global uchar *word, uint format) {
#ifdef cl_khr_int64_base_atomics
    if (format & __CK_FORMAT_WIDE) return atom_xchg((volatile __global ulong *)word, (ulong)__CK_BUSY);
#endif
    return atomic_xchg((volatile __global uint *)word, __CK_BUSY);
}

#define __CK_AS(type, address) (*(volatile __global type *)(address))

/* The cell's value is in the low bits. */
__CK_HOT bool __ck_holds(size_t address, uint shift, ulong2 value) {
    if (shift == 0) return __CK_AS(uchar, address) == (uchar)value.x;
    if (shift == 1) return __CK_AS(__ck_any_short, address) == (ushort)value.x;
    if (shift == 2) return __CK_AS(__ck_any_int, address) == (uint)value.x;
    return __CK_AS(__ck_any_long, address) == value.x && (shift == 3 || __CK_AS(__ck_any_long, address + 8) == value.y);
}

__CK_HOT void __ck_store_early(size_t address, uint shift, ulong2 value) {
    if (shift == 0) __CK_AS(uchar, address) = value.x;
    if (shift == 1) __CK_AS(__ck_any_short, address) = value.x;
    if (shift == 2) __CK_AS(__ck_any_int, address) = value.x;
    if (shift >= 3) __CK_AS(__ck_any_long, address) = value.x;
    if (shift == 4) __CK_AS(__ck_any_long, address + 8) = value.y;
}

/* One access to one cell. */
typedef struct {
    __global uchar *head, *witness; /* the latter may be NULL */
    __global uint *log, *releases;
    uint format, table_shape, tag;
    uint time, fenced; /* however late */
    ulong who, acquired;
    size_t offset, address; /* the latter of the cell's value */
    uint lanes, judgement;
} __ck_visit;

/* order/lanes.cl tells of these. An inner one keeps its own copy of the value, as the outer one stores early too. */
enum { __CK_OUTER, __CK_INNER, __CK_INNER_LOCAL };

#if __CK_SUB_GROUPS
__CK_HOT uint __ck_party_of(__ck_visit v, uint item) {
    return v.judgement == __CK_OUTER ? __ck_first_lane(item, v.lanes) : item >> __CK_WARP_BITS;
}

__CK_HOT bool __ck_is_forgotten(__ck_visit v, __ck_stamp old, __ck_stamp me) {
    return v.judgement != __CK_OUTER &&
           (old.group != me.group || __ck_first_lane(old.item, v.lanes) != __ck_first_lane(me.item, v.lanes));
}
#else
#define __ck_party_of(v, item) ((item) >> __CK_WARP_BITS)
#define __ck_is_forgotten(v, old, me) false
#endif

__CK_HOT __ck_stamp __ck_read_stamp(__ck_visit v, ulong word) {
    __ck_stamp s = __ck_unpack(word, v.format);
    s.party = __ck_party_of(v, s.item);
    return s;
}

/* Sets a word that was `old`. False if it was not. */
__CK_HOT bool __ck_commit(__ck_visit v, ulong old, ulong head, ulong witness, bool stores, ulong2 value) {
    ulong seized = __ck_seize(v.head, v.format);
    if (seized != old) {
        if (seized != __CK_BUSY) __ck_poke(v.head, v.format, seized);
        return false;
    }
    if (stores) __ck_store_early(v.address, __CK_GRANULE_OF(v.format), value);
    if (witness && v.witness) __ck_poke(v.witness, v.format, witness);
    if (!stores && !(witness && v.witness))
        __ck_poke(v.head, v.format, head);
    else if (v.format & __CK_FORMAT_WIDE)
        __CK_RELEASE(ulong, 64, "l", v.head, head);
    else
        __CK_RELEASE(uint, 32, "r", v.head, head);
    return true;
}

/* In lanes/local.cl. */
#if __CK_LANE_CELLS
__CK_HOT bool __ck_is_released_in_group(__ck_visit v, __ck_stamp other);
__CK_HOT void __ck_report_lanes(__ck_visit v, __ck_stamp me, __ck_stamp other, uint fault);
#endif

/* What is left of a fault once releases are taken into account. Another access that has no name is given the benefit of
 * the doubt. */
__CK_HOT uint __ck_after_releases(__ck_visit v, __ck_stamp other, uint fault) {
#if __CK_LANE_CELLS
    if (v.judgement == __CK_INNER_LOCAL) return fault && __ck_is_released_in_group(v, other) ? __CK_ORDERED : fault;
#endif
#if __CK_ORDERS_GLOBAL && __CK_STAMPED
    if (!fault || !v.acquired) return fault;
    uint signals =
        1u << __ck_signal(v.releases, v.address, false) | 1u << __ck_signal(v.releases, v.address & ~(size_t)7, false);
    if (v.judgement != __CK_OUTER) signals = __CK_ALL_SIGNALS;
    bool was_signal = !(other.kind & ~__CK_SWAPS) && signals & __CK_SIGNALS_AT(v.acquired, __CK_TO_GROUP);
    uint site_bit = was_signal ? __CK_ATOMICS_BIT : __CK_SITE_BIT(other.site);
    int reach = !other.site ? __CK_TO_DEVICE
                            : __ck_reach_after(v.releases, v.table_shape, v.who, v.acquired,
                                               other.group << __CK_WHO_BITS | other.item, site_bit,
                                               v.judgement == __CK_OUTER ? other.time : ~0u);
    if (reach == __CK_TO_DEVICE || (reach >= 0 && fault != __CK_STRANGERS)) return __CK_ORDERED;
    if (reach == __CK_TO_DEVICE_PERHAPS) return __CK_WEAKLY_FENCED;
#endif
    return fault;
}

__CK_HOT bool __ck_is_error(uint fault) { return fault == __CK_MATES || fault == __CK_STRANGERS; }

/* Reports the conflicts of `me` with a cell's history, and says whether it races. */
__CK_HOT bool __ck_races(__ck_visit v, __ck_stamp old, __ck_stamp me, uint of_anchor, uint of_others) {
    /* An anchor that has both loaded and swapped has the site of its swap. */
    if (of_anchor && old.kind == (__CK_LOADS | __CK_SWAPS) && me.kind == __CK_SWAPS)
        of_others = __ck_further(of_others, of_anchor), of_anchor = __CK_ORDERED;
    __ck_stamp other = old;
    uint fault = __ck_after_releases(v, old, of_anchor);
    if (!__ck_is_error(fault) && of_others) {
        __CK_PUBLISH();
        __ck_stamp witness = __ck_read_stamp(v, v.witness ? __ck_peek(v.witness, v.format) : 0);
        uint distance = __ck_fault_of_anchor(witness, me, __ck_distance(witness, me, v.fenced), false);
        if (!distance || __ck_is_error(distance) != __ck_is_error(of_others)) witness.site = 0;
        uint second = __ck_after_releases(v, witness, witness.site ? distance : of_others);
        if (second && (!fault || __ck_is_error(second))) other = witness, fault = second;
    }
    if (!fault) return false;
    if (fault == __CK_MATES && v.time > me.time && me.time) fault = __CK_UNTIMED;
#if __CK_LANE_CELLS
    if (v.judgement == __CK_INNER_LOCAL) return __ck_report_lanes(v, me, other.site ? other : old, fault), true;
#endif
    __ck_report(v.log,
                __CK_KEY(__CK_GLOBAL_RACE, (fault << __CK_NUMBER_BITS | me.site) << __CK_NUMBER_BITS | other.site),
                v.who, v.tag, other.kind, v.offset, 0, 0, other.group << __CK_WHO_BITS | other.item);
    return __ck_is_error(fault) || fault == __CK_UNTIMED;
}

typedef struct {
    ulong head, witness;
    bool stores;   /* the access is made under the mark */
    bool is_stale; /* the word has changed meanwhile */
} __ck_change;

/* An access that races leaves the word alone, so that a busy cell is only read. */
__CK_HOT __ck_change __ck_join_history(__ck_visit v, ulong word, __ck_stamp me, ulong2 value) {
    __ck_stamp old = __ck_read_stamp(v, word);
    bool repeats = false;
    if (old.kind == __CK_STORES && me.kind == __CK_STORES) {
        __CK_PUBLISH();
        repeats = __ck_holds(v.address, __CK_GRANULE_OF(v.format), value);
        if (repeats) __ck_lean_on_values(v.log);
        if (!repeats) __CK_PUBLISH();
        if (!repeats && __ck_peek(v.head, v.format) != word) return (__ck_change){word, 0, false, true};
    }
    uint distance = __ck_distance(old, me, v.fenced), of_anchor = __ck_fault_of_anchor(old, me, distance, repeats),
         of_others = __ck_fault_of_others(old, me, distance, repeats);
    if (__CK_RARELY(of_anchor | of_others) && __ck_races(v, old, me, of_anchor, of_others))
        return (__ck_change){word, 0, false, false};
    __ck_sequel next = of_anchor | of_others ? __ck_take_over(old, me) : __ck_follow(old, me, distance, repeats);
    ulong head = __ck_pack(next.head, v.format);
    bool stores = me.kind == __CK_STORES && next.head.kind == __CK_STORES && !repeats;
    ulong witness = next.witness == __CK_OLD_IS_WITNESS ? word : next.witness ? __ck_pack(me, v.format) : 0;
    return (__ck_change){head, witness, stores, false};
}

__CK_HOT __ck_stamp __ck_stamp_of(ulong who, uint site, uint kind, uint time, uint format) {
    return (__ck_stamp){
        kind, 0, 0, 0, site, __CK_LOW(who, __CK_WHO_BITS), min(time, __ck_last_time(format)), who >> __CK_WHO_BITS};
}

/* If the compiler knew which way an attempt ends the loop, it could move the rest of that attempt behind it. The lanes
 * of a vector would then wait for ever for the one that has the word. */
#if __CK_WARPS_DRIFT || __CK_RUNS_ITEMS_IN_TURN
typedef bool __ck_outcome;
#else
typedef volatile bool __ck_outcome;
#endif

__CK_HOT void __ck_enter_cell(__ck_visit v, __ck_stamp me, ulong2 value) {
    me.party = __ck_party_of(v, me.item);
    for (__ck_outcome is_entered = false; !is_entered;) {
        ulong word = __ck_peek(v.head, v.format);
        if (word & __CK_BUSY) continue;
        __ck_change next = {__ck_pack(me, v.format), 0, me.kind == __CK_STORES, false};
        if (word && !__ck_is_forgotten(v, __ck_unpack(word, v.format), me))
            next = __ck_join_history(v, word, me, value);
        is_entered = !next.is_stale &&
                     ((next.head == word && !next.stores) ||
                      (!__ck_gives_way(v.head) && __ck_commit(v, word, next.head, next.witness, next.stores, value)));
    }
}

#endif
