// A four-way chain lies under a condition that holds for every work-item of this group.
//! kernel k
//! global 64
//! local 32
//! arg buffer uint 64
//! arg buffer uint 64 iota
//! arg value uint 3
//! expect clean
__kernel void k(__global uint *out, __global const uint *in, uint n) {
    __local uint tile[32];
    int me = get_local_id(0), id = get_group_id(0) * 32 + me;
    if (id >= 64 + n) return;
    uint a = in[id], b = 1, row[5] = {1, a, me};
    tile[me] = a * 4;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < 32) {
        if (me / 2 % 4 == 0) b += in[id * n % 64];
        else if (me / 2 % 4 == 1) a += in[me * n % 64];
        else if (me / 2 % 4 == 2) b ^= row[a % 5];
        else if (me / 2 % 4 == 3) row[me % 5] ^= tile[me];
    }
    for (uint turn = 0; turn < n; turn++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        tile[me] += turn;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = a + 3 * b + 5 * row[me % 5] + tile[31 - me];
}
