// Work-items that are taken to be in lockstep use each other's elements.
//! kernel k
//! clpad --assume-lockstep 32
//! global 64
//! local 32
//! arg buffer int 64 iota
//! arg buffer int 64 iota
//! expect clean
__kernel void k(volatile __global int *data, __global int *out) {
    int id = get_global_id(0);
    data[id] = id;
    out[id] = data[id ^ 1] >= 0;
}
