// The first work-item clears a flag that other groups raise.
//! kernel k
//! global 64
//! local 16
//! arg buffer int 1
//! expect race error
__kernel void k(__global int *changed) {
    if (get_global_id(0) == 0) *changed = 0; // <-
    barrier(CLK_GLOBAL_MEM_FENCE);
    *changed = 1; // <-
}
