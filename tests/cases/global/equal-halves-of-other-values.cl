// Two groups store values that agree in their low halves.
//! kernel k
//! global 64
//! local 16
//! arg buffer ulong 4
//! expect race error
__kernel void k(__global ulong2 *out) {
    if (get_local_id(0) == 0) out[get_group_id(0) / 2] = (ulong2)(7, (ulong)get_group_id(0) << 40); // <-
}
