__kernel void k(__global const int *in, __global int *out, __local int *tile) {
    int i = get_global_id(0);
    tile[i % 8] = in[i + 1];
    out[i] += 10 * tile[i % 8];
}
