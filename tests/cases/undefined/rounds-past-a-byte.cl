// 255.5 is rounded to the nearest uchar with no saturation.
//! kernel k
//! global 64
//! local 16
//! arg buffer float 64 iota
//! arg buffer int 64
//! expect arithmetic warning
__kernel void k(__global const float *in, __global int *out) {
    out[get_global_id(0)] = convert_uchar2_rte((float2)(1, in[get_global_id(0)] + 192.5f)).y; // <-
}
