/* The rules of asynchronous copies: each is waited for, and all of a group give it the same arguments. */

#define __CK_IS_FIRST(context) (!((context)->who & (1 << __CK_WHO_BITS) - 1))

#if __CK_COPY_WORDS
__CK_HOT void __ck_check_waited(__ck_context *context, uint site, uint copy) {
    if (__CK_RARELY(context->copying[copy / 32] >> copy % 32 & __CK_IS_FIRST(context)))
        __ck_report(context->log, __CK_HOST_KEY(__CK_UNWAITED, site), context->who, 0, 0, 0, 0, 0, 0);
}
#endif

/* Comparing takes no barrier and no local memory. Each work-item adds a hash of its value to one sum, and the first
 * takes its own away once for each of the others. The host then finds zero, unless some differ. */
#if __CK_COMPARES
__CK_HOT void __ck_begin_comparing(__ck_context *context) {
    uint items = get_local_size(0) * get_local_size(1) * get_local_size(2);
    context->weight = __CK_IS_FIRST(context) ? 1 - items : 1;
    context->comparisons = 0;
}

__CK_HOT ulong __ck_stir(ulong value) {
    value = (value ^ value >> 32) * 0x9E3779B97F4A7C15ul;
    return (value ^ value >> 29) * 0x9E3779B97F4A7C15ul;
}

__CK_COLD void __ck_add_to_sum(__global uint *log, uint key, uint amount) {
    volatile __global __ck_record *record = __ck_find_record(log, key);
    if (!log[__CK_LOG_USED]) __ck_ring(log);
    if (!record) log[__CK_LOG_FULL] = 1;
    if (record) atomic_add(&record->tag, amount);
}

__CK_HOT void __ck_compare(__ck_context *context, uint site, uint which, ulong value) {
    ulong salt = __ck_stir((context->who >> __CK_WHO_BITS << 32) + ++context->comparisons);
    __ck_add_to_sum(context->log, __CK_HOST_KEY(__CK_UNEVEN, which << __CK_WHICH_SHIFT | site),
                    context->weight * (uint)(__ck_stir(salt + value) >> 32));
}
#endif
