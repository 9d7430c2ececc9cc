/* Keeps a warp in step where `warps_drift`; analysis/lockstep.c says where and why. All work-items of a warp that
 * have not ended meet in rounds. Each names its position, and those at the earliest go on to their next step. */
#if __CK_STEPS && !(__CK_LIGHT && __CK_LOCAL_STEPS)

/* Later than any step: one that lets the others go ahead, and a barrier, which all must come to. */
#define __CK_YIELDING (~0u - 1)
#define __CK_GATHERED (~0u)

/* More turns than a warp needs to take its work-items through a loop one by one. */
#define __CK_PATIENCE 128

__CK_HOT uint __ck_earliest(uint position) {
    __asm__ volatile("bar.warp.sync -1;" ::: "memory");
#if __CK_PTX_CAPABILITY >= 80
    __asm__ volatile("redux.sync.min.u32 %0, %0, -1;" : "+r"(position)::"memory");
    return position;
#else
    uint earliest = 0, same;
    __asm__ volatile("match.all.sync.b32 %0, %1, -1;" : "=r"(same) : "r"(position) : "memory");
    if (same) return position;
#pragma nounroll
    for (uint bit = 1u << 31; bit; bit >>= 1)
        if (!__ck_poll(~0u, position < (earliest | bit))) earliest |= bit;
    return earliest;
#endif
}

/* One round. Returns those who go on, if this work-item is among them, and else 0. */
__CK_HOT uint __ck_round(uint position) {
    bool goes = __ck_earliest(position) == position;
    uint going = __ck_poll(~0u, goes);
    return goes ? going : 0;
}

__CK_HOT uint __ck_step_at(uint position) {
    uint mates;
    do mates = __ck_round(position);
    while (!mates);
    return mates;
}

/* A step inside a fork. */
__CK_HOT void __ck_step_with(uint mates) { __ck_wait_for(mates); }

/* Keeps the mates for whom a condition is what it is here. */
__CK_HOT bool __ck_fork(uint *mates, bool condition) {
    uint ayes = __ck_poll(*mates, condition);
    *mates &= condition ? ayes : ~ayes;
    return condition;
}

/* Ends a turn of a loop that may be waiting for a work-item further on, such as the holder of a lock. */
__CK_HOT void __ck_step_or_yield(uint position, uint *turns) {
    __ck_step_at(position);
    if (*turns < __CK_PATIENCE)
        ++*turns;
    else
        __ck_round(__CK_YIELDING);
}

/* Comes before a barrier, where a work-item would miss the rounds of those behind it. */
__CK_HOT void __ck_gather(void) { __ck_step_at(__CK_GATHERED); }

#else
#define __ck_step_at(position) 0
#define __ck_step_with(mates) ((void)0)
#define __ck_fork(mates, condition) (condition)
#define __ck_step_or_yield(position, turns) ((void)0)
__CK_HOT void __ck_gather(void) {}
#endif
