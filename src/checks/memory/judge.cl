/* Bounds and alignment. An access that is outside its object, or misaligned on this device, is dropped, so that
 * the context lives and later faults are found too. */

/* Says what is wrong with an access, and whether it can go ahead all the same. */
__CK_COLD bool __ck_judge(__global uint *log, ulong who, uint site, uint tag, uint promise, size_t base, size_t size,
                          size_t offset, size_t start, size_t bytes, uint need) {
    size_t first = offset + start, address = base + offset;
    bool inside = first < size && bytes <= size - first, aligned = !(address & (need - 1));
    uint kinds[2] = {0, 0};
    if (!inside) {
        kinds[0] = __CK_OUT_OF_BOUNDS;
    } else if (tag & __CK_BY_ADDRESS) {
        kinds[0] = __CK_MISALIGNED;
    } else {
        if (offset & (need - 1)) kinds[0] = __CK_MISALIGNED;
        if (promise < need)
            kinds[1] = (tag & __CK_OBJECT_MASK) < __CK_ARGUMENTS ? __CK_WEAK_ARGUMENT
                       : aligned || kinds[0]                     ? __CK_WEAK_VARIABLE
                                                                 : __CK_WEAK_AND_DROPPED;
    }
    for (int i = 0; i < 2; i++)
        if (kinds[i])
            __ck_report(log, __CK_KEY(kinds[i], site), who, tag, promise, (long)(ptrdiff_t)(inside ? offset : first),
                        bytes, size, address);
    return inside && aligned;
}

/* Whether `bytes` at `start` past `offset` may be touched, where `offset` must be a multiple of `need`. */
__CK_HOT bool __ck_check(__ck_context *context, uint site, __ck_ref ref, size_t offset, size_t start, size_t bytes,
                         uint need) {
    size_t limit = ref.size >= bytes ? ref.size - bytes + 1 : 0;
    /* With nothing to report, this costs nothing unless another check wants the answer. */
    if (!__CK_MEMORY) return offset + start < limit && !(ref.base + offset & need - 1);
    bool by_address = ref.tag & __CK_BY_ADDRESS, weak = !by_address && ref.align < need;
    uint judged = (uint)offset + (by_address ? (uint)ref.base : 0);
    if (!__CK_RARELY(offset + start >= limit | (judged & (need - 1)) != 0 | weak)) return true;
    context->faults += !weak;
    return __ck_judge(context->log, context->who, site, ref.tag, ref.align, ref.base, ref.size, offset, start, bytes,
                      need) &&
           weak;
}
