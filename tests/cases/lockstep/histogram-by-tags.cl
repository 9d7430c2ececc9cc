// Lanes that hit one bin try again until their own tag stays there.
// The counts are recorded, since NVIDIA's compiler may let the lanes of the plain kernel drift apart and lose some.
//! kernel k
//! global 16384
//! local 128
//! arg buffer uint 16384 iota
//! arg buffer uint 16384
//! same
//! expect race
__kernel void k(__global const uint *in, __global uint *out) {
    volatile __local uint bins[128];
    uint me = get_local_id(0), tag = me % 32 << 27, count;
    bins[me] = 0; // <-
    for (uint turn = 0; turn < 40; turn++) {
        uint bin = me / 32 * 32 + (in[get_global_id(0)] * turn + turn / 3) % 11;
        do {
            count = tag | (bins[bin] & 0x7FFFFFF) + 1;
            bins[bin] = count; // <-
        } while (bins[bin] != count);
    }
    out[get_global_id(0)] = bins[me] & 0x7FFFFFF;
}
