// Atomics add to a new buffer.
//! kernel k
//! global 16
//! local 16
//! arg buffer int 1 unwritten
//! expect uninitialized error
__kernel void k(__global int *count) {
    atomic_inc(count); // <-
}
