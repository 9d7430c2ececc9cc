/* Asynchronous copies, which touch local memory for the whole group. */
#if __CK_GROUP

/* Whether a cell that a copy touches was touched earlier in this interval; by this work-item, if `own`. */
__CK_HOT bool __ck_check_copied_cell(__ck_context *context, uint site, uint cell, bool writes, bool own) {
    uint now = context->now;
    for (uint plane = 0; plane < __CK_VALUE_PLANE && __CK_RACES && context->items > 1; plane += plane ? 2 : 1) {
        uint other = *__CK_AT(context, plane, cell), copy = __CK_WITH_SITE(other, site);
        bool conflicts = writes || plane == __CK_WRITE_PLANE || (__CK_ATOMICS && plane == __CK_ATOMIC_PLANE);
        if (!conflicts || !__ck_current(other, now) || (own && __CK_ITEM(other ^ now))) continue;
        __ck_report_race(context->log, context->who, writes ? copy : other, writes ? other : copy, cell);
        return true;
    }
    return false;
}

/* The local side of an asynchronous copy. It races with all that the group did to those cells in this interval, and
 * with what __ck_meet_copies sees until it is waited for. */
__CK_HOT void __ck_start_copy(__ck_context *context, uint copy, uint site, __ck_ref ref, size_t offset, size_t count,
                              uint element, bool writes) {
    uint first = count ? __ck_cell(ref, offset) : 0, end = first + (uint)count * __ck_cell_count(ref, element);
#if __CK_RUNS_ITEMS_IN_TURN
    /* PoCL miscompiles barriers in a branch here, and none is needed: the running work-item's stamps are the
     * highest so far, the first work-item comes before all reads, and the last after all writes. */
#if __CK_COPIES
    for (uint cell = max(first, context->lowest); cell < min(end, context->highest + 1); cell++)
        __ck_check_copied_cell(context, site, cell, writes, true);
#endif
    uint from = context->item == (writes ? 0 : context->items - 1) ? first : end, step = 1;
#else
    barrier(__CK_SHADOW_FENCE);
    uint from = first + context->item, step = context->items;
#endif
    for (uint cell = from; cell < end; cell += step) {
        bool raced = !__CK_RUNS_ITEMS_IN_TURN && __ck_check_copied_cell(context, site, cell, writes, false);
        __ck_meet_copies(context, cell, __CK_STAMP_OF(context, site), writes);
        if (*__CK_AT(context, __CK_WRITE_PLANE, cell)) continue;
        if (writes)
            *__CK_AT(context, __CK_WRITE_PLANE, cell) = 1;
        else if (__CK_UNINIT && !raced)
            __ck_report_unwritten(context->log, context->who, site, cell);
    }
#if !__CK_RUNS_ITEMS_IN_TURN
    barrier(__CK_SHADOW_FENCE);
#endif
#if __CK_COPIES
    struct __ck_copy *entry = &context->copies[copy];
    entry->first = first;
    entry->count = end - first;
    entry->site = site;
    entry->writes = writes;
#endif
}

#endif
