// An int in memory is multiplied by a large float.
//! kernel k
//! global 64
//! local 16
//! arg buffer int 64 iota
//! arg value float 1000000000
//! expect arithmetic warning
__kernel void k(__global int *data, float factor) {
    data[get_global_id(0)] *= factor; // <-
}
