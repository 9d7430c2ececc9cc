/* What the work-items of a warp can do together, where `warps_drift`. A set of them has a bit for each. Elsewhere, each
 * is alone. */
#if __CK_WARPS_DRIFT

/* Those that happen to run this together. */
__CK_HOT uint __ck_company(void) {
    uint company;
    __asm__ volatile("activemask.b32 %0;" : "=r"(company)::"memory");
    return company;
}

__CK_HOT uint __ck_place_in(uint company) {
    uint lower;
    __asm__("mov.u32 %0, %%lanemask_lt;" : "=r"(lower));
    return __builtin_popcount(company & lower);
}

__CK_HOT void __ck_wait_for(uint company) { __asm__ volatile("bar.warp.sync %0;" ::"r"(company) : "memory"); }

/* Those of the `voters` that say yes. */
__CK_HOT uint __ck_poll(uint voters, bool yes) {
    uint ayes;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                     : "=r"(ayes)
                     : "r"((uint)yes), "r"(voters)
                     : "memory");
    return ayes;
}

/* The memory takes atomics on one word one at a time, so one work-item counts for all that have its key. */
__CK_HOT void __ck_count_in(volatile __global __ck_record *record, uint key) {
    uint alike;
    __asm__ volatile("match.any.sync.b32 %0, %1, %2;" : "=r"(alike) : "r"(key), "r"(__ck_company()) : "memory");
    if (!__ck_place_in(alike)) atomic_add(&record->count, __builtin_popcount(alike));
}

/* Whether to let the first of the company try for a lock alone, as it wants the same one. Only one could get it. */
__CK_HOT bool __ck_gives_way(volatile __global void *lock) {
    uint company = __ck_company(), own = (uint)(size_t)lock, first;
    __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, 31, %3;"
                     : "=r"(first)
                     : "r"(own), "r"(__builtin_popcount(company - 1 & ~company)), "r"(company)
                     : "memory");
    return first == own && __ck_place_in(company);
}

#else
__CK_HOT bool __ck_gives_way(volatile __global void *lock) { return false; }
__CK_HOT void __ck_count_in(volatile __global __ck_record *record, uint key) { atomic_inc(&record->count); }
#define __ck_company() 1u
#define __ck_place_in(company) 0u
#define __ck_wait_for(company) ((void)0)
#define __ck_poll(voters, yes) (yes)
#endif
