// Each group copies its own tile in, changes it, and copies it back.
//! kernel k
//! global 64
//! local 16
//! arg buffer int 64 iota
//! expect clean
__kernel void k(__global int *data) {
    __local int tile[16];
    event_t done = async_work_group_copy(tile, data + 16 * get_group_id(0), 16, 0);
    wait_group_events(1, &done);
    tile[get_local_id(0)] *= 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    done = async_work_group_copy(data + 16 * get_group_id(0), tile, 16, 0);
    wait_group_events(1, &done);
}
