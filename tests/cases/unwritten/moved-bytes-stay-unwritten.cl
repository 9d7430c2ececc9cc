// Unwritten bytes are moved over written ones, and used from there.
//! kernel k
//! global 16
//! local 16
//! arg buffer int 16 unwritten
//! arg buffer int 32 iota
//! expect uninitialized error
__kernel void k(__global int *fresh, __global int *filled) {
    int me = get_local_id(0);
    filled[16 + me] = fresh[me];
    barrier(CLK_GLOBAL_MEM_FENCE);
    filled[me] = filled[31 - me] + 1; // <-
}
