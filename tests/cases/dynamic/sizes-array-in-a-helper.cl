// A helper declares its own scratch, cleared by an initializer.
//! kernel modes
//! global 128
//! local 32
//! arg buffer uint 128 iota
//! arg value uint 9
uint most_often(uint seed, uint kinds) {
    uint counts[kinds] = {0}, best = 0;
    for (uint i = 0; i < 40; i++) counts[(seed * i + i * i / 3) % kinds]++;
    for (uint k = 1; k < kinds; k++)
        if (counts[k] > counts[best]) best = k;
    return best;
}
__kernel void modes(__global uint *data, uint kinds) {
    data[get_global_id(0)] = most_often(data[get_global_id(0)], kinds) + 10 * most_often(7, kinds);
}
