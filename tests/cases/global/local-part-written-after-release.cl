// Each work-item announces its part before it has written it.
//! kernel k
//! options -cl-std=CL3.0
//! global 16
//! local 16
//! arg buffer int 16
//! expect race error
__kernel void k(__global int *out) {
    __local int part[16];
    __local atomic_int arrived;
    int me = get_local_id(0);
    part[me] = 0;
    if (me == 0) atomic_init(&arrived, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    int before = atomic_fetch_add_explicit(&arrived, 1, memory_order_acq_rel, memory_scope_work_group);
    part[me] = me; // <-
    for (int i = 0; before == 15 && i < 16; i++) out[0] += part[i]; // <-
}
