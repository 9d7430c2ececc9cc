// Neighbours store alternate lanes of one vector, and each puts back what it found in the others.
//! kernel k
//! global 64
//! local 16
//! arg buffer int 128
//! expect race error
__kernel void k(__global int4 *out) {
    int id = get_global_id(0);
    if (id % 2) out[id / 2].even = id; // <-
    else out[id / 2].odd = id; // <-
}
