// One lane of a vector's divisor is zero, in a helper.
//! kernel k
//! global 64
//! local 16
//! arg buffer int 64 iota
//! expect arithmetic warning
int4 share(int4 all, int parts) {
    all /= (int4)(1, 2, parts, 4); // <-
    return all;
}
__kernel void k(__global int *data) { data[get_global_id(0)] = share(100, data[get_global_id(0)]).x; }
