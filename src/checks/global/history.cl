/* What a cell remembers of the accesses to it, in one word, and whether the next one races with any. That does not
 * depend on the order in which they come. This file is both C and OpenCL C.
 *
 * The word has one access in full, the *anchor*. Of the others it keeps only how far from the anchor they lie, which is
 * enough for the verdict. To name one of them, a cell may have a second word, its *witness*. */
#if __CK_STAMPED || __CK_LANE_CELLS

typedef struct {
    uint kind;    /* all that the anchor's work-item has done at this time */
    uint crowd;   /* how far away the furthest is that has done the same */
    uint loaders; /* likewise for atomic loads, if the anchor is more */
    uint earlier; /* the kinds that lie before the anchor, for its own group */
    uint site, item;
    uint time; /* the barriers passed, from 1. The group's copies have 0, and so come first */
    ulong group;
    uint party; /* follows from the work-item, and is not stored */
} __ck_stamp;

__CK_HOT uint __ck_further(uint a, uint b) { return a > b ? a : b; }

__CK_HOT bool __ck_clash(uint a, uint b) { return (a | b) & __CK_STORES || ((a << 1 & b) | (b << 1 & a)) & __CK_SWAPS; }

/* From the group and time of `old`. `fenced` is the time just after the last barrier with the global fence. */
__CK_HOT uint __ck_distance(__ck_stamp old, __ck_stamp me, uint fenced) {
    if (old.group != me.group) return __CK_STRANGERS;
    return old.time < fenced || !me.time ? __CK_ORDERED : old.time < me.time ? __CK_LOOSE : __CK_MATES;
}

/* From the access itself. The work-items of one party do not race with each other. */
__CK_HOT uint __ck_own_distance(__ck_stamp old, __ck_stamp me, uint distance) {
    return distance != __CK_STRANGERS && old.party == me.party ? __CK_ORDERED : distance;
}

/* From those who lie `crowd` away from an anchor at this distance. */
__CK_HOT uint __ck_crowd_distance(uint crowd, uint distance) {
    if (crowd == __CK_STRANGERS || (crowd && distance == __CK_STRANGERS)) return __CK_STRANGERS;
    return crowd < distance ? crowd : distance;
}

/* How far away the anchor is if it conflicts with `me`, and else __CK_ORDERED. `repeats` says that both store one
 * value.
 */
__CK_HOT uint __ck_fault_of_anchor(__ck_stamp old, __ck_stamp me, uint distance, bool repeats) {
    return __ck_clash(old.kind, me.kind) && !repeats ? __ck_own_distance(old, me, distance) : __CK_ORDERED;
}

__CK_HOT uint __ck_fault_of_others(__ck_stamp old, __ck_stamp me, uint distance, bool repeats) {
    if (distance == __CK_STRANGERS && old.earlier && __ck_clash(old.earlier, me.kind)) return __CK_STRANGERS;
    uint crowd = __ck_clash(old.kind, me.kind) && !repeats ? old.crowd : __CK_ORDERED;
    return __ck_crowd_distance(__ck_further(crowd, me.kind & __CK_STORES ? old.loaders : __CK_ORDERED), distance);
}

enum { __CK_KEEP_WITNESS, __CK_OLD_IS_WITNESS, __CK_NEW_IS_WITNESS };

typedef struct {
    __ck_stamp head;
    uint witness;
} __ck_sequel;

/* The anchor's own work-item goes on. Its site is that of its strongest access. */
__CK_HOT __ck_sequel __ck_go_on(__ck_stamp old, __ck_stamp me, uint distance, bool repeats) {
    __ck_sequel next = {old, __CK_KEEP_WITNESS};
    next.head.kind |= me.kind | (old.kind & me.kind & __CK_STORES && !repeats ? __CK_LOADS : 0);
    bool is_as_strong = (me.kind | me.kind >> 1 | me.kind >> 2) >= old.kind;
    if (is_as_strong && (__CK_ORDERS_GLOBAL || me.kind >> 1 > old.kind >> 1)) next.head.site = me.site;
    if (next.head.kind == (__CK_LOADS | __CK_SWAPS) && old.kind != next.head.kind)
        next.witness = is_as_strong ? __CK_OLD_IS_WITNESS : __CK_NEW_IS_WITNESS;
    if (distance == __CK_LOOSE && (me.kind == next.head.kind || me.kind == (__CK_STORES | __CK_LOADS))) {
        next.head.time = me.time;
        next.head.crowd = __ck_crowd_distance(old.crowd, distance);
        next.head.loaders = __ck_crowd_distance(old.loaders, distance);
    }
    return next;
}

/* `me` becomes the anchor. */
__CK_HOT __ck_sequel __ck_move_anchor(__ck_stamp old, __ck_stamp me, uint distance, bool repeats) {
    __ck_sequel next = {me, __CK_KEEP_WITNESS};
    uint own = __ck_own_distance(old, me, distance),
         crowd = __ck_further(own, __ck_crowd_distance(old.crowd, distance));
    next.head.loaders = __ck_crowd_distance(old.loaders, distance);
    next.head.earlier = old.earlier;
    if (!old.kind && me.kind)
        next.head.loaders = __ck_further(next.head.loaders, crowd);
    else
        next.head.crowd = crowd;
    /* An atomic load has no bit of its own, but it keeps a store from passing as equal to another's. */
    if (!old.kind && me.kind & __CK_STORES && distance == __CK_ORDERED) next.head.earlier |= __CK_STORES;
    if (!old.kind && me.kind == __CK_STORES && distance != __CK_ORDERED)
        next.head.kind |= __CK_LOADS, next.head.time = old.time;
    if (distance == __CK_STRANGERS && old.earlier) next.head.crowd = __CK_STRANGERS, next.head.earlier = 0;
    if (distance == __CK_ORDERED && !repeats && (old.kind != me.kind || me.kind & __CK_STORES))
        next.head.earlier |= old.kind;
    if (old.crowd != __CK_STRANGERS && (own || next.head.earlier != old.earlier)) next.witness = __CK_OLD_IS_WITNESS;
    return next;
}

/* After an access that conflicts with nothing. */
__CK_HOT __ck_sequel __ck_follow(__ck_stamp old, __ck_stamp me, uint distance, bool repeats) {
    __ck_sequel next = {old, __CK_KEEP_WITNESS};
    uint own = __ck_own_distance(old, me, distance);
    if (!me.time && distance == __CK_ORDERED)
        next.head.earlier |= me.kind;
    else if (!me.kind && old.kind & __CK_STORES && distance != __CK_ORDERED)
        next.head.kind |= __CK_LOADS;
    else if (!me.kind && old.kind && (distance != __CK_ORDERED || old.crowd == __CK_STRANGERS))
        next.head.loaders = __ck_further(old.loaders, own);
    else if (distance == __CK_ORDERED || own == __CK_LOOSE || (!old.kind && me.kind))
        return __ck_move_anchor(old, me, distance, repeats);
    else if (!own)
        return __ck_go_on(old, me, distance, repeats);
    else
        next.head.crowd = __ck_further(old.crowd, own);
    if (next.head.crowd != old.crowd ||
        (!old.crowd && (next.head.loaders != old.loaders || next.head.earlier != old.earlier)))
        next.witness = __CK_NEW_IS_WITNESS;
    return next;
}

/* After an access that a release, or a barrier without the global fence, has put after those that it conflicts with. */
__CK_HOT __ck_sequel __ck_take_over(__ck_stamp old, __ck_stamp me) {
    __ck_sequel next = {me, __CK_KEEP_WITNESS};
    if (me.kind & __CK_STORES) return next;
    next.head.earlier = old.earlier | old.kind;
    next.witness = __CK_OLD_IS_WITNESS;
    return next;
}

#endif
