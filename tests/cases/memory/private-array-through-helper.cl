// A helper is given a private array that is shorter than it thinks.
//! kernel k
//! global 16
//! local 8
//! arg buffer int 16 iota
//! arg buffer int 16
//! expect out-of-bounds
int total(const int values[8]) {
    int sum = 0;
    for (int i = 0; i < 8; i++) sum += values[i]; // <-
    return sum;
}
__kernel void k(__global const int *in, __global int *sums) {
    int few[6], other[16];
    for (int i = 0; i < 16; i++) other[i] = few[i % 6] = in[i];
    sums[get_global_id(0)] = total(other) + total(few);
}
