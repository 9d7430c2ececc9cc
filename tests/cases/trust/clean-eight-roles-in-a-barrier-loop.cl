// From generate_ordinary.py. A compiler may make the eight comparisons once, and keep them across the barrier.
//! kernel k5376
//! global 48 1
//! local 48 1
//! arg buffer uint 384
//! arg buffer uint 56 iota
//! arg buffer uint 64 iota
//! arg buffer uint 4
//! arg local uint 48
//! arg value uint 4
//! expect clean
#define GROUP 48
#define ALL 48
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
static uint help0(__constant uint *fixed, uchar small, uint i) {
    if (i & 1) return small; return fixed[i & 7] + small;
}
__kernel void k5376(__global uint *out, __global const uint *restrict in, __constant uint *table,
        __global uint *sums, __local uint *scratch, uint n) {
    __local uint west[GROUP];
    __local uint south[GROUP];
    int me = get_local_id(0), id = get_group_id(0) * GROUP + me;
    uint a = in[id], b = me, c = 1, row[5] = {1, a, b};
    uint4 v = (uint4)(a, b, 3, 4);
    item it = make(a, 5);
    float x = me;
    west[me] = a * 3;
    south[me] = a * 4;
    scratch[me] = a * 5;
    uint turn1 = n; do {
        if (!(me & 3)) scratch[me] = row[c % 5];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (me % 8 == 1) {
            it.weight = (turn1 >> 3);
        }
        if (me % 8 == 2) {
            b = table[south[me] % 64];
        }
        if (me % 8 == 3) {
            atomic_add(sums + me % 4, help0(table, (uchar)me, (uint)id));
        }
        if (me % 8 == 4) {
            out[id * 8 + 3] -= help0(primes, a, table[b % 64]);
        }
        if (me % 8 == 5) {
            {
                x = x * 0.37f + ((60u | b) % 1024) * 0.11f;
            }
        }
        if (me % 8 == 6) {
            v = v.yzwx + (uint4)(in[it.weight % ALL], table[(uint)id % 64], it.at);
        }
        if (me % 8 == 7) {
            a *= table[min(a, b) % 64];
        }
    } while (--turn1);
    if (me % 4 == 0) {
        west[me] = (73u & v.x);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (me > 0 && in[id - 1] < b) {
    }
    vstore4((uint4)(a + 3 * b + 5 * c + 7 * west[GROUP - 1 - me] + 7 * south[GROUP - 1 - me] + 7 * scratch[GROUP - 1 - me], v.x ^ v.y ^ v.z ^ v.w, it.weight + it.at.y + it.tag + row[me % 5], as_uint(x)), 2 * id + 1, out);
}
