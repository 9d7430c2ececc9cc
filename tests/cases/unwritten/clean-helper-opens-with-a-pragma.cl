// The state of a variable that starts unset is declared before the helper's first statement, which is a pragma.
//! kernel pad
//! global 32
//! local 16
//! arg buffer int 40 iota
//! arg buffer int 64 0
//! clpad --no-shortcuts
//! expect clean
void copy_two(__global const int *from, __global int *to, int count) {
#pragma unroll
    for (int turn = 0; turn < 2; turn++) {
        int at = get_global_id(0) * 2 + turn, value;
        value = 0;
        if (at < count) value = from[at];
        to[at] = value;
    }
}

__kernel void pad(__global const int *from, __global int *to) { copy_two(from, to, 40); }
