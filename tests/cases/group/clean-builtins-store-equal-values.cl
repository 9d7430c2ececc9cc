// Every work-item stores the same through builtins, and in wide types.
//! kernel k
//! global 8
//! local 8
//! arg buffer uint 8 iota
//! expect clean
__kernel void k(__global uint *out) {
    __local float4 wide[2];
    __local float cosine, lanes[5];
    __local ushort halves[6];
    __local int exponent;
    uint me = get_local_id(0);
    wide[me % 2] = (float4)(1, 2, 3, me % 2);
    sincos(0.0f, &cosine);
    frexp(24.0f, &exponent);
    vstore3((float3)(4, 5, 6), 0, lanes + 1);
    vstore_half4_rtz((float4)(0.5f, 1, 2, 3), 0, (__local half *)halves + 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[me] = length(wide[me % 2]) + cosine + exponent + lanes[1 + me % 3] + vload_half(1 + me % 4, (__local half *)halves);
}
