// A kernel calls another, and each has a local array.
//! kernel k
//! global 64
//! local 32
//! arg buffer uint 64 iota
//! expect clean
__kernel void reverse(__global uint *data) {
    __local uint tile[32], last;
    uint me = get_local_id(0);
    tile[me] = data[get_global_id(0)];
    if (me == 0) last = sizeof tile / sizeof tile[0] - 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[last - me] + 1;
    barrier(CLK_LOCAL_MEM_FENCE);
}

__kernel void k(__global uint *data) {
    __local uint tile[32];
    tile[get_local_id(0)] = 7;
    reverse(data);
    reverse(data);
    data[get_global_id(0)] += tile[get_local_id(0)];
}
