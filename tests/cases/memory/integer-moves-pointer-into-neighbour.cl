// Arithmetic on an address leaves its array, for one that no pointer was put away to.
//! kernel k
//! global 8
//! local 8
//! arg buffer uint 8 iota
//! arg local uint 32
//! arg local uint 32
//! expect out-of-bounds
__kernel void k(__global uint *out, __local uint *a, __local uint *b) {
    uint me = get_local_id(0);
    b[me] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    *(__local uint *)((size_t)a + 4 * (33 + me)) = 2; // <-
    out[me] = me;
}
