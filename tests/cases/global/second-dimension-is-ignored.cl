// A kernel for one dimension is launched in two.
//! kernel k
//! global 16 2
//! local 16 1
//! arg buffer int 16
//! expect race error
__kernel void k(__global int *counts) {
    counts[get_global_id(0)]++; // <-
}
