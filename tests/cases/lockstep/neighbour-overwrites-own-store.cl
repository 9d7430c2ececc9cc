// A work-item reads back its own element, which a neighbour in its warp has changed meanwhile.
//! kernel k
//! global 64
//! local 64
//! arg buffer uint 64 iota
//! arg buffer uint 64
//! clpad --assume-lockstep 32 --no-shortcuts
//! expect clean
__kernel void k(__global const uint *in, __global uint *out) {
    __local uint t[64];
    uint me = in[get_local_id(0)];
    t[me] = me;
    if (me % 2) t[me ^ 1] += 100;
    out[me] = t[me];
}
