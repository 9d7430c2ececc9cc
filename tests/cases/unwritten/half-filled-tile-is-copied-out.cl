// An asynchronous copy takes unwritten local memory to a buffer.
//! kernel k
//! global 16
//! local 16
//! arg buffer int 64
//! expect uninitialized error
__kernel void k(__global int *out) {
    __local int tile[32];
    tile[get_local_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t done = async_work_group_copy(out, tile, 32, 0); // <-
    wait_group_events(1, &done);
}
