// Helpers keep arrays of their own, which are cleared, passed on, and sized anew by each call.
//! kernel nest
//! global 64
//! local 16
//! arg buffer uint 64 iota
//! arg value uint 5
typedef struct { uint key; float4 weight; } entry;
uint total(const uint *values, uint count) {
    uint sum = 0;
    while (count--) sum += values[count] * (count + 1);
    return sum;
}
uint inner(uint seed, uint rows) {
    uint grid[rows][3] = {{0}};
    entry seen[rows + 1] = {0};
    for (uint i = 0; i < 7; i++) grid[(seed + i) % rows][i % 3] += seed, seen[i % rows].key++;
    return total(&grid[0][0], 3 * rows) + seen[0].key + seen[rows].key + (uint)seen[rows].weight.w;
}
uint outer(uint seed, uint n) { return inner(seed, n) + (n > 2 ? inner(seed, 3 * n) : 0); }
__kernel void nest(__global uint *data, uint n) {
    uint value = data[get_global_id(0)];
    for (int turn = 0; turn < 2; turn++) value = outer(value, n) % 1000;
    if (inner(value, 2)) data[get_global_id(0)] = value;
}
