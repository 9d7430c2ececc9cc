// Sizes follow floating point through variables, conditions and builtins.
//! kernel scale
//! global 32
//! local 16
//! arg buffer int 32
//! arg value float 2.25
//! arg value uint 20
__kernel void scale(__global int *out, float width, uint n) {
    float reach = fmin(sqrt(width) * 3.1f, 100);
    if (width > 2) reach += 0.5f;
    int a[convert_int_rtp(reach)], b[(uint)ceil(log2((float)n))], c[(int)(n / width)];
    a[5] = 1, b[4] = 2, c[7] = 3;
    out[get_global_id(0)] = sizeof a + 100 * sizeof b + 10000 * sizeof c + a[5] + b[4] + c[7];
}
