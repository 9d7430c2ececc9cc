// A last member, a union's member and a pointer from a row may run on.
//! kernel k
//! global 64
//! local 16
//! arg buffer int 64 iota
//! arg buffer int 64 iota
//! arg buffer int 64 iota
//! expect clean
typedef struct { int count, items[1]; } list;
typedef union { int one[1], many[64]; } view;
__kernel void k(__global const list *in, __global const view *same, __global int *out) {
    int rows[2][2] = {{1, 2}, {3, 4}}, id = get_global_id(0), *flat = rows[0], *end = &rows[0][id % 3];
    out[id] = in->items[id % 63] + same->one[id] + flat[id % 4] + *(rows[0] + id % 4) + (&rows[0][0])[3] + (end - flat);
}
