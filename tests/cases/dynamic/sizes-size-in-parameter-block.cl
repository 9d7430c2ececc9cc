// The size is a member of a struct of parameters in constant memory.
//! kernel walk
//! global 128
//! local 32
//! arg buffer uint 2 6
//! arg buffer uint 128
typedef struct { uint steps, media; } settings;
__kernel void walk(__constant settings *given, __global uint *out) {
    uint path[given->media], sum = 0, me = get_global_id(0);
    for (uint i = 0; i < given->media; i++) path[i] = i;
    for (uint i = 0; i < given->steps; i++) path[(me + i * i) % given->media] += me;
    for (uint i = 0; i < given->media; i++) sum += path[i] * (i + 1);
    out[me] = sum;
}
