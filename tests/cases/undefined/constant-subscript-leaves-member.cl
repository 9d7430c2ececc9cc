// A private struct's array is read one past its end.
//! kernel k
//! global 64
//! local 16
//! arg buffer int 192 iota
//! arg buffer int 64 iota
//! expect out-of-bounds warning
typedef struct { int digits[2], length; } label;
__kernel void k(__global label *labels, __global int *out) {
    out[get_global_id(0)] = labels[get_global_id(0)].digits[2]; // <-
}
