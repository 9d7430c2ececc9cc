/* How a group holds a slot of the pool. The pool starts with a lock for each slot, which is taken while it equals this
 * launch's ticket, so not even a launch that was cut short leaves one taken. A slot is held only by a group that has
 * started, and that group waits for no other, so whoever waits for it gets it in the end.
 *
 * Every name has the prefix, as the build options may define any other as a macro. */

#if CLPAD_PTX_CAPABILITY && !defined(__CLPAD_CHECKED__)
#define CLPAD_PTX CLPAD_PTX_CAPABILITY
#else
#define CLPAD_PTX 0
#endif

/* mem_fence need only order what the group itself sees, but the slot's next user is another group. */
#if CLPAD_PTX
#define clpad_device_fence() __asm__ volatile("membar.gl;" ::: "memory")
#elif defined(__AMDGCN__)
#define clpad_device_fence() __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent")
#elif CLPAD_SPIRV_FENCE
__attribute__((__overloadable__)) void __spirv_MemoryBarrier(int, int);
#define clpad_device_fence() __spirv_MemoryBarrier(1, 0x208) /* the device; acquire and release, of global memory */
#elif __OPENCL_C_VERSION__ == 200 || (__OPENCL_C_VERSION__ >= 300 && defined(__opencl_c_atomic_scope_device) &&        \
                                      defined(__opencl_c_atomic_order_acq_rel))
#define clpad_device_fence() atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device)
#else
#define clpad_device_fence() mem_fence(CLK_GLOBAL_MEM_FENCE)
#endif

/* Locks lie as far apart as they can: waiting groups would otherwise swamp the one part of the cache that has them. */
#define clpad_lock_of(slot, slots) (clpad_pool + (slot) * (CLPAD_MOST_SLOTS / (slots)))

/* Slots that miss the cache are best held by many groups, which hide the latency, unless their accesses are scattered
 * enough to swamp the memory. So on NVIDIA only the first few are open, and the rest are *spares*. A waiting group
 * times its tries at the locks, and opens the spares if few were slow in about a millisecond, or if it finds one in
 * use. */
#define CLPAD_SLOW_CYCLES 2000
#define CLPAD_WATCHED_CYCLES 2000000
#define clpad_read_clock(cycles) __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(cycles)::"memory")

/* Run by one work-item. Slots `clpad_lanes` apart form a lane, and a group tries those of one lane. On NVIDIA each
 * multiprocessor has its own, which spreads the groups in flight evenly and keeps a slot in the same cache. There a
 * group starts at the slot that goes with its first warp's place in the multiprocessor, which is likely to be free. */
static uint clpad_claim(volatile __global uint *clpad_pool, uint clpad_slots, uint clpad_lanes, uint clpad_ticket,
                        uint clpad_open) {
    uint clpad_lane = 0, clpad_place;
#if CLPAD_PTX
    __asm__ volatile("mov.u32 %0, %%smid;" : "=r"(clpad_lane));
    __asm__ volatile("mov.u32 %0, %%warpid;" : "=r"(clpad_place));
    clpad_lane %= clpad_lanes;
    clpad_place /= (uint)(get_local_size(0) * get_local_size(1) * get_local_size(2) + 31) / 32;
#else
    clpad_lanes = 1;
    clpad_place = (uint)(get_group_id(0) + get_num_groups(0) * (get_group_id(1) + get_num_groups(1) * get_group_id(2)));
#endif
#if CLPAD_PTX >= 70
    uint clpad_untried = clpad_open;
#endif
#if CLPAD_PTX && CLPAD_HAS_SPARES
    ulong clpad_start, clpad_tried, clpad_now, clpad_slow = 0;
    clpad_read_clock(clpad_start);
    clpad_tried = clpad_start;
#endif
    uint clpad_slot = clpad_lane + clpad_place % (clpad_open / clpad_lanes) * clpad_lanes;
    while (atomic_xchg(clpad_lock_of(clpad_slot, clpad_slots), clpad_ticket) == clpad_ticket) {
        clpad_slot += clpad_lanes;
#if CLPAD_PTX && CLPAD_HAS_SPARES
        clpad_read_clock(clpad_now);
        if (clpad_now - clpad_tried > CLPAD_SLOW_CYCLES) clpad_slow += clpad_now - clpad_tried;
        if (clpad_slot >= clpad_open && clpad_slot < clpad_slots &&
            ((clpad_now - clpad_start > CLPAD_WATCHED_CYCLES && clpad_slow < (clpad_now - clpad_start) / 4) ||
             *clpad_lock_of(clpad_slot, clpad_slots) == clpad_ticket))
            clpad_open = clpad_slots;
#endif
        if (clpad_slot >= clpad_open) clpad_slot = clpad_lane;
#if CLPAD_PTX >= 70
        if (clpad_untried > clpad_lanes)
            clpad_untried -= clpad_lanes;
        else
            __asm__ volatile("nanosleep.u32 1000;");
#endif
#if CLPAD_PTX && CLPAD_HAS_SPARES
        clpad_read_clock(clpad_tried);
#endif
    }
    /* On NVIDIA a fence would empty the cache under the other groups. None is needed there: the last user's stores
     * landed before it let go, and this group reads only what it has written. */
#if !CLPAD_PTX
    clpad_device_fence();
#endif
    return clpad_slot;
}

/* Run by each work-item as it leaves the kernel. The last one frees the slot: a count needs no barrier, which an item
 * that returns early would miss.
 *
 * PoCL 3.1 miscompiles a branch that varies among items in code that several of a kernel's exits share. So on a CPU
 * this has no branch, and stays out of line when the checker adds its own. Out of line it must not be static, or the
 * optimiser moves the counter's address into it, and PoCL crashes on a kernel's __local variable in another function.
 */
#if CLPAD_CPU && defined(__CLPAD_CHECKED__)
__attribute__((__noinline__))
#else
__attribute__((__always_inline__)) static
#endif
void clpad_leave(volatile __global uint *clpad_lock, volatile __local uint *clpad_running) {
#if CLPAD_CPU
    clpad_device_fence();
    atomic_and(clpad_lock, -(uint)(atomic_dec(clpad_running) != 1));
#else
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    if (atomic_dec(clpad_running) != 1) return;
#if CLPAD_PTX >= 70
    __asm__ volatile("st.release.gpu.global.u32 [%0], 0;" ::"l"((ulong)clpad_lock) : "memory");
#else
    clpad_device_fence();
    atomic_xchg(clpad_lock, 0);
#endif
#endif
}

/* Declares `clpad_slot`, the number of the slot that the group holds. library/source.h says what `shape` has. */
#define clpad_hold_slot(shape)                                                                                         \
    __local uint clpad_claimed, clpad_running;                                                                         \
    if (clpad_item == 0) {                                                                                             \
        clpad_claimed = clpad_claim(clpad_pool, shape.s2, shape.s3, shape.s4, CLPAD_HAS_SPARES ? shape.s5 : shape.s2); \
        clpad_running = clpad_group_size;                                                                              \
    }                                                                                                                  \
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);                                                               \
    const uint clpad_slot = clpad_claimed;                                                                             \
    __global uint *const clpad_lock = clpad_lock_of(clpad_slot, shape.s2);

#undef clpad_before_return
#define clpad_before_return clpad_leave(clpad_lock, &clpad_running)

#ifdef CLPAD_SHARED_IN_POOL
/* Whatever orders local memory must now order the pool too: barriers and fences of every kind. */
enum { clpad_both_fences = CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE };
#undef CLK_LOCAL_MEM_FENCE
#define CLK_LOCAL_MEM_FENCE clpad_both_fences
#endif
