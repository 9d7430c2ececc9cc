// A compare-and-swap that fails still reads, and another work-item stores plainly.
//! kernel k
//! global 8
//! local 8
//! arg buffer uint 8 iota
//! expect race
__kernel void k(__global uint *out) {
    __local uint owner;
    uint me = get_local_id(0);
    if (me == 0) owner = 3;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me == 4) owner = 5; // <-
    else out[me] = atomic_cmpxchg(&owner, 99, me);
}
