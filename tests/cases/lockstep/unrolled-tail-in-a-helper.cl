// The tail of a reduction is a helper with a condition at each step, and the whole warp reads the result.
//! kernel k
//! global 16384
//! local 128
//! arg buffer uint 16384 iota
//! arg buffer uint 16384
//! same
//! expect race
void tail(volatile __local uint *part, uint lane) {
    if (lane < 16) part[lane] += part[lane + 16]; // <-
    if (lane < 8) part[lane] += part[lane + 8]; // <-
    if (lane < 4) part[lane] += part[lane + 4]; // <-
    if (lane < 2) part[lane] += part[lane + 2]; // <-
    if (lane < 1) part[lane] += part[lane + 1]; // <-
}
__kernel void k(__global const uint *in, __global uint *out) {
    volatile __local uint part[128];
    uint me = get_local_id(0), lane = me % 32, total = 0;
    for (uint turn = 0; turn < 5; turn++) {
        part[me] = (in[get_global_id(0)] + turn) % 1000; // <-
        tail(part + me - lane, lane);
        total += part[me - lane];
    }
    out[get_global_id(0)] = total;
}
