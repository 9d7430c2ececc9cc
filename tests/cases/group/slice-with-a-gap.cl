// No two work-items meet, but each reads an element of its slice that it has not written.
//! kernel tally
//! global 64
//! local 16
//! arg buffer uint 64 iota
//! expect uninitialized
__kernel void tally(__global uint *data) {
    __local uint bins[16 * 4];
    uint id = get_global_id(0), own = 4 * get_local_id(0);
    bins[own + data[id] % 4] = id;
    data[id] = bins[own + (data[id] + 1) % 4]; // <-
}
