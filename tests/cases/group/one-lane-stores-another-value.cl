// Every warp stores the same value, but for one work-item, which comes after the others of its own warp.
//! kernel mark
//! global 128
//! local 128
//! arg buffer uint 128 iota
//! clpad --assume-lockstep 32
//! expect race
__kernel void mark(__global uint *data) {
    __local uint flag;
    uint own = data[get_global_id(0)];
    for (uint turn = 0; turn < 2; turn++)
        if (!turn || own == 100) flag = turn; // <-
}
