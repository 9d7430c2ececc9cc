// The fourth lane of `copy` is padding, so the finding stands at the read of `source`.
//! kernel k
//! global 4
//! local 4
//! arg buffer int 4
//! expect uninitialized error
__kernel void k(__global int *out) {
    int3 source, copy;
    source.xz = (int2)(1);
    int3 taken = source; // <-
    copy.zyx = taken;
    out[get_global_id(0)] = copy.y;
}
