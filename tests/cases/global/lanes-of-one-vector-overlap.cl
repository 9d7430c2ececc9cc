// Neighbours store lanes of one vector, and both store its third.
//! kernel k
//! global 64
//! local 16
//! arg buffer int 128
//! expect race error
__kernel void k(__global int4 *out) {
    int id = get_global_id(0);
    if (id % 2) out[id / 2].xz = id; // <-
    else out[id / 2].yzw = id; // <-
}
