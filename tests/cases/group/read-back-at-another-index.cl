// Equal stores may be read back only through the same expression.
//! kernel k
//! global 8
//! local 8
//! arg buffer uint 8 iota
//! expect race
__kernel void k(__global uint *out) {
    __local uint t[2];
    uint me = get_local_id(0);
    t[me % 2] = 5; // <-
    out[me] = t[me & 1];
}
