// Neighbours trade values in nested branches and in a helper, with no fence and nothing volatile.
// The recorded sums are those of exact lockstep, which a compiler need not keep for the plain kernel.
//! kernel k
//! global 16384
//! local 128
//! arg buffer uint 16384 iota
//! arg buffer uint 16384
//! same
//! expect race
uint trade(__local uint *own, __local uint *other, uint value) {
    *own = value; // <-
    if (*other % 3) *own = *other + 1; // <-
    return *other;
}
__kernel void k(__global const uint *in, __global uint *out) {
    __local uint t[128];
    uint me = get_local_id(0), sum = in[get_global_id(0)] * 2654435761u >> 12;
    t[me] = sum; // <-
    for (uint turn = 0; turn < in[20]; turn++) {
        uint other = me ^ in[1 + turn];
        if ((sum + turn) % 4) {
            t[me] += t[other] % 100; // <-
            if (t[other] & 2)
                sum++;
            else
                t[me] = t[other] / 2 + me; // <-
            sum += t[other];
        }
        sum += trade(t + me, t + other, sum % 1000);
    }
    out[get_global_id(0)] = sum;
}
