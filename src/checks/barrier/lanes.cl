/* The votes of a sub-group, which take no memory. */
#if __CK_SYNCS_LANES

/* Stands before a function that some of its work-items may have been kept from. */
__CK_HOT void __ck_meet_lanes(__ck_context *context, uint site) {
    bool some_came = __CK_BARRIERS && sub_group_any(!context->off);
    if (__CK_RARELY(some_came && context->off))
        __ck_report(context->log, __CK_KEY(__CK_DIVERGENCE, site), context->who, context->why, 0, 0, 0, 0, 0);
}

__CK_HOT void __ck_compare_lanes(__ck_context *context, uint site, uint address) {
    if (__CK_BARRIERS && __CK_RARELY(address != sub_group_reduce_min(address)))
        __ck_report(context->log, __CK_KEY(__CK_DIVERGENCE, site), context->who, __CK_UNEQUAL_POINTERS, 0, 0, 0, 0, 0);
}

#endif
