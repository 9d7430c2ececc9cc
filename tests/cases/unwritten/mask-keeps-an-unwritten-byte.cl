// The mask is one byte too wide.
//! kernel k
//! global 16
//! local 16
//! arg buffer int 64
//! expect uninitialized error
__kernel void k(__global int *out) {
    uint words[2];
    int me = get_local_id(0);
    ((uchar *)words)[4 + me / 16] = me;
    uint word = words[1]; // <-
    out[me] = word & 0xFFFF;
}
