// Two copies share an event, from places that depend on the group, and one wait ends both.
//! kernel k
//! global 16
//! local 8
//! arg buffer int 16
//! arg buffer int 32 iota
//! expect clean
__kernel void k(__global int *out, __global const int *in) {
    __local int tile[16];
    int me = get_local_id(0);
    event_t done = async_work_group_copy(tile, in + 8 * get_group_id(0), 8, 0);
    done = async_work_group_copy(tile + 8, in + (get_global_id(0) - me), 8, done);
    wait_group_events(1, &done);
    out[get_global_id(0)] = tile[me];
}
