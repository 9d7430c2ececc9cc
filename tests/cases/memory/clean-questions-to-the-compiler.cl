// The device's compiler answers, also through a macro and outside a condition.
//! kernel k
//! global 8
//! local 8
//! arg buffer uint 8 iota
//! expect clean
#define HAS(name) __has_builtin(name)
__kernel void k(__global uint *out) {
    uint found = __has_attribute(noinline) + 2 * __has_builtin(__no_such_builtin);
#if HAS(__builtin_ia32_pause)
    found += 4;
#endif
#if __has_builtin(__nvvm_read_ptx_sreg_laneid)
    found += 8;
#endif
#if __is_target_arch(spir64)
    found += 16;
#endif
    out[get_local_id(0)] = found;
}
