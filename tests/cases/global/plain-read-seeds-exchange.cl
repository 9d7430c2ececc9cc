// A float is added by compare-and-swap, starting from a plain read.
//! kernel k
//! global 64
//! local 16
//! arg buffer uint 1
//! expect race warning
__kernel void k(__global uint *total) {
    uint seen = *total, old; // <-
    do {
        old = seen;
        seen = atomic_cmpxchg(total, old, as_uint(as_float(old) + 1));
    } while (seen != old);
}
