// The last of a group to arrive adds the parts and resets the counter, in OpenCL C 1.
//! kernel k
//! global 256
//! local 64
//! arg buffer int 4
//! expect clean
void publish(void) { mem_fence(CLK_LOCAL_MEM_FENCE); }
__kernel void k(__global int *out) {
    __local int part[64], arrived;
    int me = get_local_id(0);
    if (me == 0) arrived = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    part[me] = me;
    publish();
    if (atomic_inc(&arrived) != 63) return;
    publish();
    arrived = 0;
    for (int i = 0; i < 64; i++) out[get_group_id(0)] += part[i];
}
