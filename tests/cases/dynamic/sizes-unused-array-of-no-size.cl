// An optional feature is off, so its array has no elements and is not touched.
//! kernel keep
//! global 64
//! local 32
//! arg buffer uint 64 iota
//! arg value uint 0
__kernel void keep(__global uint *data, uint extras) {
    __local uint saved[extras * get_local_size(0)];
    uint value = data[get_global_id(0)];
    for (uint i = 0; i < extras; i++) saved[get_local_id(0) * extras + i] = value;
    data[get_global_id(0)] = value + 1;
}
