// A half-written buffer is moved by copies, vectors and local memory. Only the written half is used.
//! kernel k
//! global 16
//! local 16
//! arg buffer int 64 unwritten
//! arg buffer int 64 unwritten
//! arg buffer int 64 unwritten
//! arg buffer int 16
//! expect clean
__kernel void k(__global int *a, __global int *b, __global int *c, __global int *out) {
    __local int tile[64];
    int me = get_local_id(0);
    vstore2((int2)(me, 1), me, a);
    barrier(CLK_GLOBAL_MEM_FENCE);
    event_t in = async_work_group_copy(tile, a, 64, 0);
    wait_group_events(1, &in);
    vstore4(vload4(me, tile).wzyx, 15 - me, b);
    barrier(CLK_GLOBAL_MEM_FENCE);
    int4 moved = ((__global int4 *)b)[me];
    ((__global float4 *)c)[me] = as_float4(moved);
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[me] = c[32 + 2 * me] + 1;
}
