// Each work-item names another source for the copy that the group makes together.
//! kernel k
//! global 16
//! local 8
//! arg buffer int 16
//! arg buffer int 32 iota
//! expect api-misuse
__kernel void k(__global int *out, __global const int *in) {
    __local int tile[16];
    int me = get_local_id(0);
    event_t done = async_work_group_copy(tile, in + me, 8, 0); // <-
    wait_group_events(1, &done);
    out[get_global_id(0)] = tile[me];
}
