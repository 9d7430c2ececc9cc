// The wait starts at the second of two events, and takes two. Only the device knows how large an event is.
//! kernel k
//! global 8
//! local 8
//! arg buffer int 16 iota
//! arg value int 1
//! expect out-of-bounds
__kernel void k(__global int *data, int one) {
    __local int tile[2][8];
    event_t list[2];
    for (int i = 0; i < 2; i++) list[i] = async_work_group_copy(tile[i], data + 8 * i, 8, 0);
    wait_group_events(2, list + one); // <-
    wait_group_events(2, list);
    data[get_local_id(0)] = tile[1][get_local_id(0)];
}
