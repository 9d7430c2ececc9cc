// The size comes from a floating-point argument.
//! kernel blur
//! global 64
//! local 32
//! arg buffer int 80 iota
//! arg buffer int 64
//! arg value float 1.5
__kernel void blur(__global const int *in, __global int *out, float sigma) {
    int radius = (int)ceil(3 * sigma), me = get_local_id(0), n = get_local_size(0), sum = 0;
    __local int tile[n + 2 * radius];
    for (int i = me; i < n + 2 * radius; i += n) tile[i] = in[get_group_id(0) * n + i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k <= 2 * radius; k++) sum += tile[me + k] * (k + 1);
    out[get_global_id(0)] = sum;
}
