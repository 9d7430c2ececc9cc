// The flags come from memory, and are the same for all.
//! kernel k
//! global 8
//! local 8
//! arg buffer uint 8 iota
//! not on Intel
//! not on rusticl
//! expect clean
__kernel void k(__global uint *out) {
    __local uint t[8];
    uint me = get_local_id(0);
    t[me] = me;
    barrier(out[me] < 99 ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);
    out[me] = t[7 - me];
}
