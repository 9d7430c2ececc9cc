// The driver chooses the groups for a million work-items, which store single bytes. Two of them pick the same one.
//! kernel k
//! global 1024 1024
//! arg buffer uint 1 1048575
//! arg buffer uchar 1048576
//! expect race error
__kernel void k(__global const uint *count, __global uchar *image) {
    uint id = get_global_id(1) * 1024 + get_global_id(0);
    image[id % *count] = id; // <-
}
