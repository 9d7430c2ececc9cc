// The second call writes what the first is still reading.
//! kernel k
//! global 64
//! local 32
//! arg buffer uint 64 iota
//! expect race
__kernel void reverse(__global uint *data) {
    __local uint tile[32];
    uint me = get_local_id(0);
    tile[me] = data[get_global_id(0)]; // <-
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[31 - me] + 1; // <-
}

__kernel void k(__global uint *data) {
    __local uint tile[32];
    tile[get_local_id(0)] = 7;
    reverse(data);
    reverse(data);
    data[get_global_id(0)] += tile[get_local_id(0)];
}
