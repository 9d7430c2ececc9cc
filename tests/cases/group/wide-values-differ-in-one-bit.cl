// Two stores of 16 bytes differ only in their last bit.
//! kernel k
//! global 8
//! local 8
//! arg buffer uint 8 iota
//! expect race
__kernel void k(__global uint *out) {
    __local ulong2 pair;
    uint me = get_local_id(0);
    pair = (ulong2)(7, (ulong)(me == 5) << 63); // <-
    barrier(CLK_LOCAL_MEM_FENCE);
    out[me] = any(pair == 7);
}
