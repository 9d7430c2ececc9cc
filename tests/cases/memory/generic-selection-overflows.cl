// A _Generic gives the place that is stored to.
//! kernel k
//! global 8
//! local 8
//! arg buffer uint 8 iota
//! not on NVIDIA
//! expect out-of-bounds
__kernel void k(__global uint *out) {
    uint me = get_local_id(0);
    _Generic(me, uint: out[me + 1], default: 0.0f) = 1; // <-
}
