// Two locks guard one total.
//! kernel k
//! options -cl-std=CL3.0
//! global 16
//! local 16
//! arg buffer int 16
//! expect race error
__kernel void k(__global int *out) {
    __local int total;
    __local atomic_int locks[2];
    int me = get_local_id(0);
    if (me == 0) total = 0, atomic_init(locks, 0), atomic_init(locks + 1, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (bool done = false; !done;)
        if (!atomic_exchange_explicit(locks + me % 2, 1, memory_order_acquire, memory_scope_work_group)) {
            total += me; // <-
            atomic_store_explicit(locks + me % 2, 0, memory_order_release, memory_scope_work_group);
            done = true;
        }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[me] += total;
}
