/* Copies out what the device's compiler made of some macros. The host puts `clpad_answers` before this file: a string
 * with a line "NAME=(expansion)" for each name that is defined. Builds in every dialect, as a failed build would
 * print on the application's standard error. */
__kernel void clpad_probe_macros(__global char *out, uint room) {

#ifdef __clang__
    out[0] = __builtin_types_compatible_p(int *, __private int *) ? 'p' : 'g';
#elif __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_generic_address_space)
    out[0] = 'g';
#else
    out[0] = 'p';
#endif
    event_t events[2]; /* NVIDIA's are 4 bytes apart, though their sizeof is 8 */
    out[1] = '0' + ((size_t)(events + 1) - (size_t)events);
    out[2] = '0' + sizeof(__global int *);
    out[3] = '0' + sizeof(__local int *);
    out[4] = '0' + sizeof(__constant int *);
    out[5] = '0' + sizeof(__private int *);
    for (uint i = 0; i < sizeof clpad_answers && i + 6 < room; i++) out[i + 6] = clpad_answers[i];
}
