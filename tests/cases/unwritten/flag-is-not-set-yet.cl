// On the first turn there is nothing to compare with, and the comparison decides a flag.
//! kernel k
//! global 16
//! local 8
//! arg buffer int 16 unwritten
//! arg buffer int 16
//! arg value int 0
//! expect uninitialized error
__kernel void k(__global const int *old, __global int *out, int forced) {
    bool changed = forced;
    if (old[get_global_id(0)] > 3) changed = true; // <-
    out[get_global_id(0)] = changed;
}
