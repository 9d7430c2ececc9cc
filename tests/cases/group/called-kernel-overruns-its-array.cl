// A kernel calls another, which reads past its own local array.
//! kernel k
//! global 64
//! local 32
//! arg buffer uint 64 iota
//! expect out-of-bounds
__kernel void reverse(__global uint *data) {
    __local uint tile[32], last;
    uint me = get_local_id(0);
    tile[me] = data[get_global_id(0)];
    if (me == 0) last = sizeof tile / sizeof tile[0] - 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[last + 1 - me] + 1; // <-
    barrier(CLK_LOCAL_MEM_FENCE);
}

__kernel void k(__global uint *data) {
    __local uint tile[32];
    tile[get_local_id(0)] = 7;
    reverse(data);
    reverse(data);
    data[get_global_id(0)] += tile[get_local_id(0)];
}
