// Each driver reads quotes in its own way.
//! kernel k
//! options -DSUM="1 + 2" -D TWICE="(2 * SUM)" -D"PLAIN=4" -DLETTER='c' -DLEAST="min(me, 3u)"
//! global 8
//! local 8
//! arg buffer uint 8
//! not on rusticl
//! expect clean
#define c 5
__kernel void k(__global uint *out) {
    uint me = get_local_id(0);
    out[me] = SUM * 10 + TWICE + PLAIN + LETTER + LEAST;
}
