// Each column has a slice of its own, but the group has two rows.
//! kernel tally
//! global 32 2
//! local 16 2
//! arg buffer uint 64 iota
//! expect race
__kernel void tally(__global uint *data) {
    __local uint bins[16 * 4];
    uint id = get_global_id(1) * 32 + get_global_id(0);
    bins[4 * get_local_id(0) + data[id] % 4] = id; // <-
}
