// The index is kept in a uchar, so the second 256 work-items repeat the first.
//! kernel k
//! global 512
//! local 64
//! arg buffer int 512
//! expect race error
__kernel void k(__global int *out) {
    uchar at = get_global_id(0);
    out[at] = get_global_id(0); // <-
}
