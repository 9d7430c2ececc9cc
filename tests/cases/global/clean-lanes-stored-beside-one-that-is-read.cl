// Each work-item stores three lanes of its vector, and reads the fourth of its neighbour's.
//! kernel k
//! global 64
//! local 16
//! arg buffer int 256 iota
//! expect clean
__kernel void k(__global int4 *bodies) {
    int id = get_global_id(0);
    bodies[id].xyz = bodies[(id + 1) % 64].w;
}
