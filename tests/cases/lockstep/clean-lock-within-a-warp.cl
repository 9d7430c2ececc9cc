// Lanes of one warp take a lock in turn. Those that wait must not keep its holder from going on.
//! kernel k
//! global 256
//! local 64
//! arg buffer uint 4
//! arg buffer uint 4
//! expect clean
void acquire(volatile __global uint *lock) {
    while (atomic_cmpxchg(lock, 0, 1)) {}
}
__kernel void k(volatile __global uint *lock, volatile __global uint *total) {
    size_t group = get_group_id(0);
    for (uint turn = 0; turn < 2; turn++) {
        acquire(lock + group);
        total[group] += get_local_id(0);
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        atomic_xchg(lock + group, 0);
    }
}
