// Each group copies out a tile, and reads the next group's.
//! kernel k
//! global 64
//! local 16
//! arg buffer int 64 iota
//! arg buffer int 64 iota
//! expect race error
__kernel void k(__global int *data, __global int *out) {
    __local int tile[16];
    tile[get_local_id(0)] = get_global_id(0);
    out[get_global_id(0)] = data[(get_global_id(0) + 16) % 64]; // <-
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t done = async_work_group_copy(data + 16 * get_group_id(0), tile, 16, 0); // <-
    wait_group_events(1, &done);
}
