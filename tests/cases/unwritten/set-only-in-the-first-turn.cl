// A variable of a loop's body is set in the first turn alone.
//! kernel k
//! global 16
//! local 16
//! arg buffer int 64
//! expect uninitialized error
__kernel void k(__global int *out) {
    for (int turn = 0; turn < 2; turn++) {
        float scale;
        if (!turn) scale = 2;
        out[16 * turn + get_global_id(0)] = as_int(scale * 3); // <-
    }
}
