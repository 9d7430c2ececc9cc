// Only one byte of a word is written, and the others are masked or shifted away.
//! kernel k
//! global 16
//! local 16
//! arg buffer int 64
//! expect uninitialized note
//! same
__kernel void k(__global int *out) {
    union { uchar bytes[4]; uint word; } u;
    uint words[2];
    int me = get_local_id(0);
    u.bytes[0] = ((uchar *)words)[4 + me / 16] = me;
    uint word = words[1]; // <-
    out[me] = (word & 0xFF) + (word << 24) + (uchar)word + as_uchar4(word).x + (u.bytes[0] & 1);
}
