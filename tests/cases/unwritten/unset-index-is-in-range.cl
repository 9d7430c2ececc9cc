// An unset offset goes into a pointer, which is then followed.
//! kernel k
//! global 16
//! local 16
//! arg buffer int 64
//! expect uninitialized error
__kernel void k(__global int *out) {
    uint shift;
    if (get_global_id(0) < 15) shift = 1;
    __global int *p = out + 32 + shift % 4; // <-
    out[get_global_id(0)] = *p;
}
