// A warp scans through a volatile buffer, beside equal stores that send the checks down their slow path.
//! kernel k
//! global 16384
//! local 128
//! arg buffer uint 16384 iota
//! arg buffer uint 16384
//! expect race
//! same
__kernel void k(__global const uint *in, volatile __global uint *out) {
    __local uint flag;
    uint id = get_global_id(0), lane = id % 32;
    out[id] = in[id] % 10;
    for (uint gap = 1; gap < 32; gap *= 2) {
        if (lane % 3 == 0) flag = 1;
        uint left = lane >= gap ? out[id - gap] : 0;
        out[id] += left;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] += flag;
}
