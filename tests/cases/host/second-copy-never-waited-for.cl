// Of two copies, only the first is waited for.
//! kernel k
//! global 16
//! local 8
//! arg buffer int 16
//! arg buffer int 32 iota
//! expect api-misuse
__kernel void k(__global int *out, __global const int *in) {
    __local int tile[16];
    int me = get_local_id(0);
    event_t first = async_work_group_copy(tile, in, 8, 0);
    event_t second = async_work_group_copy(tile + 8, in, 8, 0); // <-
    wait_group_events(1, &first);
    out[get_global_id(0)] = tile[me];
}
