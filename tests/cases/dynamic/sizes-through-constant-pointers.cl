// Sizes come from constant memory by way of copies, pointers, indices and helpers.
//! kernel reach
//! global 32
//! local 16
//! arg buffer int 16 iota
//! arg buffer int 32
//! arg value int 2
typedef struct { int first, counts[3]; } block;
int last_of(__constant block *b) { return b->counts[2]; }
__kernel void reach(__constant block *blocks, __global int *out, int which) {
    block copy = blocks[1];
    __constant int *flat = &blocks->counts[1] + which;
    int a[copy.first], b[last_of(blocks + which)], c[flat[-1] + *(__constant uchar *)flat];
    int sizes = sizeof a / sizeof *a + 100 * (sizeof b / sizeof *b) + 10000 * (sizeof c / sizeof *c);
    a[3] = 1, b[10] = 2, c[6] = 3;
    out[get_global_id(0)] = sizes + a[3] + b[10] + c[6];
}
