/* Subscripts and arithmetic whose result the language leaves open. The operation goes ahead as it would have. */

/* Returns a zero that the compiler cannot know. One that it knew for a divisor would let it drop the whole path. */
__CK_STATIC __attribute__((noinline)) uint __ck_report_undefined(__global uint *log, ulong who, uint number,
                                                                 ulong value) {
    __ck_report(log, __CK_KEY(__CK_UNDEFINED, number), who, 0, 0, value, 0, 0, 0);
    return ((volatile __global uint *)log)[__CK_LOG_FULL] >> 31;
}

#define __CK_UNDEFINED_AT(number, value) __ck_report_undefined(__ck->log, __ck->who, number, value)

/* Whether it lies from `low` to below `high` once its fraction is cut off. `low - 1` may round to `low`. */
#define __CK_FITS(type, value, low, high)                                                                              \
    ((type)(value) < (high) & ((type)(value) >= (low) | (type)(value) > (type)(low)-1))
