// The first directive is not obeyed, and the second has its number from a macro.
//! kernel k
//! global 8
//! local 8
//! arg buffer uint 8 iota
//! expect out-of-bounds
#define START 50
#ifdef ABSENT
#line 50
#endif


#line START "other.cl"
__kernel void k(__global uint *out) {
    out[0] = __LINE__;
    out[get_local_id(0) + (__LINE__ == 52)] = 1; // <-
}
