// Exchanges give cells their first values.
//! kernel k
//! global 16
//! local 16
//! arg buffer int 1 unwritten
//! arg buffer int 16
//! expect clean
__kernel void k(__global int *fresh, __global int *out) {
    __local int total;
    atomic_xchg(fresh, 0), atomic_xchg(&total, 0);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    atomic_inc(fresh), atomic_inc(&total);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out[get_global_id(0)] = *fresh + total;
}
