// Zero over zero becomes an int.
//! kernel k
//! global 64
//! local 16
//! arg buffer float 64 iota
//! arg buffer int 64
//! expect arithmetic warning
__kernel void k(__global const float *in, __global int *out) {
    float x = in[get_global_id(0)];
    out[get_global_id(0)] = x / x; // <-
}
