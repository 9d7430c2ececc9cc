// The lock is given up before the rows are written, and the counter is read only after them. Rows overlap by one.
//! kernel k
//! options -cl-std=CL3.0
//! global 80
//! local 16
//! arg buffer uint 1
//! arg buffer uint 1
//! arg buffer uint 81
//! arg buffer uint 1
//! arg buffer uint 5
//! expect race error
#ifdef __NV_CL_C_VERSION
#define FENCE asm volatile("membar.gl;" ::: "memory")
#else
#define FENCE atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device)
#endif
__kernel void k(__global uint *lock, __global uint *total, __global uint *rows, __global uint *counter,
                __global uint *ranks) {
    uint me = get_local_id(0), group = get_group_id(0);
    for (bool done = me != 0; !done;)
        if (!atomic_xchg(lock, 1)) {
            FENCE;
            *total += group;
            FENCE;
            atomic_xchg(lock, 0);
            done = true;
        }
    for (uint i = me; i <= 16; i += 16) rows[group * 16 + i] = group + 1; // <-
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (me == 0) {
        FENCE;
        ranks[group] = atomic_inc(counter);
        FENCE;
    }
}
