// Work-items beyond the data read unwritten slots, compute, and pass their results through local memory, but never store them.
//! kernel pairs
//! global 16 8
//! local 16 8
//! arg buffer float 128 iota
//! arg buffer float 128
//! arg value uint 12
//! expect uninitialized note
//! same
float2 mix_two(float a, float b) { return (float2)(a + b, a - b); }
__kernel void pairs(__global const float *in, __global float *out, uint columns) {
    __local float tile[8][16];
    uint x = get_local_id(0), y = get_local_id(1);
    if (x < columns) tile[y][x] = in[y * 16 + x];
    for (uint gap = 1; gap < 8; gap *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        float2 both = mix_two(tile[y & ~gap][x], tile[y | gap][x]);
        barrier(CLK_LOCAL_MEM_FENCE);
        tile[y][x] = y & gap ? both.y : both.x;
    }
    if (x < columns) out[y * 16 + x] = tile[y][x];
}
