// One compare-and-swap succeeds, so the plain read beside it races.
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
    out[me] = me ? atomic_cmpxchg(&owner, me, 9) : owner; // <-
}
