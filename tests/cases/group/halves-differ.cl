// Work-items store different values through a converting builtin.
//! kernel k
//! global 8
//! local 8
//! arg buffer uint 8 iota
//! expect race
__kernel void k(__global uint *out) {
    __local ushort bits;
    uint me = get_local_id(0);
    vstore_half((float)me, 0, (__local half *)&bits); // <-
    barrier(CLK_LOCAL_MEM_FENCE);
    out[me] = bits;
}
