// An exchange whose result is thrown away only stores, and atomic_or(p, 0) only loads.
//! kernel k
//! global 8
//! local 8
//! arg buffer uint 8 iota
//! expect clean
__kernel void k(__global uint *out) {
    __local uint head;
    uint me = get_local_id(0);
    if (me == 0) (void)atomic_xchg(&head, 4);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[me] = me % 2 ? atomic_or(&head, 0) : head;
}
