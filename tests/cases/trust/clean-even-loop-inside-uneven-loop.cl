// From generate_ordinary.py. Work-items take the loop over i1 unequally often, and checks keep the one in it from being unrolled.
//! kernel k6283
//! global 96 1
//! local 48 1
//! arg buffer uint 768
//! arg buffer uint 104 iota
//! arg buffer uint 64 iota
//! arg buffer uint 131072
//! arg local uint 48
//! arg value uint 3
//! expect clean
#define GROUP 48
#define ALL 96
typedef struct { uchar tag; uint weight; uint2 at; } item;
typedef struct { __global const uint *from; uint count; } view;
enum mode { FIRST, SECOND, THIRD };
__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
__constant uint primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};
#define ME (get_local_id(1) * get_local_size(0) + get_local_id(0))
uint total(__local const uint *from, uint count) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint sum = 0;
    for (uint i = 0; i < count; i++) sum += from[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    return sum;
}
uint put(__local uint *to, uint value) { return to[ME] = value; }
uint later(uint value) { barrier(CLK_LOCAL_MEM_FENCE); return value; }
item make(uint a, uint b) { item made = {a, a ^ b, (uint2)(b, a)}; return made; }
static uint help0(__constant uint *fixed, uint i) {
    return fixed[i & 7];
}
uint help1(enum mode mode, __local const uint *shared, __global const uint *from, item thing, uint i) {
    return (mode == SECOND ? 7u : 9u) + shared[i % GROUP] + from[i % ALL] + thing.tag + thing.at.y;
}
static uint help2(__global const uint *from, __constant uint *fixed, view seen, const uint *own, uint i) {
    uint sum = 0; for (uint k = i % 3; k--; i++) sum = sum * 3 + from[i % ALL] + fixed[i & 7] + seen.from[i % seen.count] + own[i % 5]; return sum;
}
__kernel void k6283(__global uint *out, __global const uint *restrict in, __constant uint *table,
        __global uint *sums, __local uint *scratch, uint n) {
    __local uint north[GROUP];
    __local uint west[GROUP];
    __local uint east[GROUP];
    int me = get_local_id(0), id = get_group_id(0) * GROUP + me;
    uint a = in[id], b = me, c = 1, row[5] = {1, a, b};
    uint4 v = (uint4)(a, b, 3, 4);
    item it = make(a, 5);
    view all = {in, ALL};
    __global uint *mine = out + id * 8;
    float x = me;
    north[me] = a * 3;
    west[me] = a * 4;
    east[me] = a * 5;
    barrier(CLK_LOCAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < GROUP / 4) vstore4(v, me, east);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (uint i1 = me % 3; i1 < 4; i1++) {
        it.weight += help0(table, west[GROUP - 1 - me]);
        for (uint i2 = 0; i2 < 4; i2++) {
            it.at.y -= in[id];
        }
    }
    for (uint i3 = 0; i3 < 4; i3++) {
        if (id + 1 >= ALL || in[id + 1] % 3 == 0) continue;
        out[id * 8 + 3] *= (((__global const uchar4 *)in)[id].s1 * 1u & vload2(i3 % 4, in + 1).y);
    }
    uint t4 = (uint)me, *p6 = row + me % 3, t5 = t4 + p6[1] + west[GROUP - 1 - me];
    if (!((int)get_local_id(0) & 3)) {
        it = make(west[GROUP - 1 - me], ((uint)me + it.weight));
        {
#pragma OPENCL FP_CONTRACT ON
            x = x * 0.37f + (east[GROUP - 1 - me] % 1024) * 0.11f;
        }
    }
    uint turn7 = n; do {
        barrier(CLK_LOCAL_MEM_FENCE);
        west[me] = row[in[id] % 5];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (get_group_id(0) % 2 == 0) {
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int k = me; k < GROUP; k += GROUP) east[k] = in[k] + a;
            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            {
#pragma OPENCL FP_CONTRACT OFF
                x = x * 0.37f + ((!((int)get_local_id(0) & 3) ? (uint)id : t5) % 1024) * 0.11f;
                barrier(CLK_LOCAL_MEM_FENCE);
            }
        }
    } while (--turn7);
    *mine -= west[west[me] % GROUP];
    vstore4((uint4)(a + 3 * b + 5 * c + 7 * north[GROUP - 1 - me] + 7 * west[GROUP - 1 - me] + 7 * east[GROUP - 1 - me], v.x ^ v.y ^ v.z ^ v.w, it.weight + it.at.y + it.tag + row[me % 5], as_uint(x)), 2 * id + 1, out);
}
