// Each lane leaves its loop at another time, by its condition or by a jump, and then reads what its neighbour left.
//! kernel k
//! global 16384
//! local 128
//! arg buffer uint 16384 iota
//! arg buffer uint 16384
//! same
//! expect race
__kernel void k(__global const uint *in, __global uint *out) {
    volatile __local uint sum[128];
    uint me = get_local_id(0), lane = me % 32, value = in[get_global_id(0)];
    sum[me] = 0; // <-
    for (uint i = 0; i < lane + value % 3; i++) {
        if ((i + value) % 5 == 0) continue;
        if (i == 20 + value % 7) break;
        sum[me] += in[i + lane]; // <-
    }
    value += sum[me ^ 31];
    switch (lane % 3) {
    case 0: sum[me] = value; break; // <-
    case 1: sum[me] = value + in[lane]; // <-
    default: value++;
    }
    out[get_global_id(0)] = value + sum[me ^ 1];
}
