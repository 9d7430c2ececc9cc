// The last group reads partial sums that were released to their own groups alone.
//! kernel k
//! options -cl-std=CL3.0
//! global 8
//! local 1
//! arg buffer int 8
//! arg buffer int 1
//! arg buffer int 1
//! expect race error
__kernel void k(__global int *partials, __global atomic_int *finished, __global int *result) {
    partials[get_group_id(0)] = get_group_id(0) + 1; // <-
    if (atomic_fetch_add_explicit(finished, 1, memory_order_acq_rel, memory_scope_work_group) != 7) return;
    for (int i = 0; i < 8; i++) *result += partials[i]; // <-
}
