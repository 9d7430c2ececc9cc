/* Keeps a warp in step on NVIDIA's devices; src/frontend/lockstep.c says where and why. All work-items of a warp that
 * have not ended meet in rounds. Each names its position, and those at the earliest go on to their next step. */
#if __CK_STEPS

/* Later than any step: one that lets the others go ahead, and a barrier, which all must come to. */
#define __CK_YIELDING (~0u - 1)
#define __CK_GATHERED (~0u)

/* More turns than a warp needs to take its work-items through a loop one by one. */
#define __CK_PATIENCE 128

__CK_HOT uint __ck_earliest(uint position) {
    __asm__ volatile("bar.warp.sync -1;" ::: "memory");
#if __CK_CAPABILITY >= 80
    __asm__ volatile("redux.sync.min.u32 %0, %0, -1;" : "+r"(position)::"memory");
    return position;
#else
    uint earliest = 0, same;
    __asm__ volatile("match.all.sync.b32 %0, %1, -1;" : "=r"(same) : "r"(position) : "memory");
    if (same) return position;
#pragma nounroll
    for (uint bit = 1u << 31; bit; bit >>= 1) {
        uint some;
        __asm__ volatile("{ .reg .pred p; setp.lt.u32 p, %1, %2; vote.sync.ballot.b32 %0, p, -1; }"
                         : "=r"(some)
                         : "r"(position), "r"(earliest | bit)
                         : "memory");
        if (!some) earliest |= bit;
    }
    return earliest;
#endif
}

__CK_HOT void __ck_step_at(uint position) {
    while (__ck_earliest(position) != position) {
    }
}

/* Ends a turn of a loop that may be waiting for a work-item further on, such as the holder of a lock. */
__CK_HOT void __ck_step_or_yield(uint position, uint *turns) {
    __ck_step_at(position);
    if (*turns < __CK_PATIENCE)
        ++*turns;
    else
        __ck_earliest(__CK_YIELDING);
}

/* Comes before a barrier, where a work-item would miss the rounds of those behind it. */
__CK_HOT void __ck_gather(void) { __ck_step_at(__CK_GATHERED); }

#else
__CK_HOT void __ck_gather(void) {}
#endif
