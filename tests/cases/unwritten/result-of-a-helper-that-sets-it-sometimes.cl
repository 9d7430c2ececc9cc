// A helper returns a variable that one path leaves unset.
//! kernel k
//! global 16
//! local 16
//! arg buffer int 64
//! expect uninitialized error
int sign_of(int n) {
    int sign;
    if (n > 0) sign = 1;
    if (n < 0) sign = -1;
    return sign; // <-
}
__kernel void k(__global int *out) { out[get_global_id(0)] = sign_of(get_global_id(0)); }
