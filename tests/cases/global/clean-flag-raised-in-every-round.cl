// All groups store the same flag, in rounds that barriers separate.
//! kernel k
//! global 64
//! local 16
//! arg buffer int 1
//! not on rusticl
//! expect clean
__kernel void k(__global int *changed) {
    for (int round = 0; round < 5; round++) {
        *changed = 1;
        barrier(round % 2 ? CLK_GLOBAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE);
    }
}
