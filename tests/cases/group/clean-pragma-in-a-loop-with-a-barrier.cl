// The product is rounded before the sum, since a pragma in the loop says so.
//! kernel k
//! global 8
//! local 8
//! arg buffer float 8 iota
//! arg value uint 8
//! expect clean
__kernel void k(__global float *out, uint n) {
    float x = 1 + (1 + out[get_local_id(0)]) / 8192, rest = 0;
    if (get_local_id(0) >= n) return;
    for (uint turn = 0; turn < n; turn++) {
#pragma OPENCL FP_CONTRACT OFF
        barrier(CLK_LOCAL_MEM_FENCE);
        rest += x * x - 1;
    }
    out[get_local_id(0)] = rest * 1e6f;
}
