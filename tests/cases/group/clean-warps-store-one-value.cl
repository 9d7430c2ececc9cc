// Work-items of one warp and of several store the same value, at once and in turns.
//! kernel mark
//! global 4096
//! local 128
//! arg buffer uint 4096 iota
//! clpad --assume-lockstep 32
//! expect clean
__kernel void mark(__global uint *data) {
    __local uint flags[8];
    uint id = get_global_id(0);
    for (uint turn = 0; turn < 8; turn++) flags[(data[id] + turn) % 8] = 7;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[id] = flags[id % 8];
}
