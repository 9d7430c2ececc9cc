/* Votes. Where the front end cannot prove that a group stays together, every work-item walks through every
 * barrier, and those that the program would have kept away are turned off meanwhile. */
#if __CK_GROUP

/* A vote is the number of its round.
 * Rounds alternate between two words, so that one barrier for each is enough. */
__CK_HOT __ck_shadow __ck_ballot(__ck_context *context, uint box) {
    return context->shadow + box + (context->round & 1);
}

__CK_HOT void __ck_cast(__ck_context *context, bool is_for, bool is_against) {
    context->round++;
    if (is_for) *__ck_ballot(context, __CK_FOR) = context->round;
    if (is_against) *__ck_ballot(context, __CK_AGAINST) = context->round;
}

__CK_HOT bool __ck_has_votes(__ck_context *context, uint box) { return *__ck_ballot(context, box) == context->round; }

/* Whether any work-item votes. */
__CK_HOT bool __ck_vote(__ck_context *context, bool votes) {
    __ck_cast(context, votes, false);
    __ck_gather();
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    return __ck_has_votes(context, __CK_FOR);
}

/* These two stand around a barrier that some work-items may have been kept from. One that comes objects if its flags
 * leave local memory out. The second says whether any came, and none objected. */
__CK_HOT void __ck_arrive(__ck_context *context, bool objects) {
    __ck_cast(context, !context->off, !context->off && objects);
}

__CK_HOT bool __ck_meet(__ck_context *context, uint site, bool may_object) {
    bool some_came = __ck_has_votes(context, __CK_FOR);
    if (__CK_BARRIERS && __CK_RARELY(some_came && context->off))
        __ck_report(context->log, __CK_KEY(__CK_DIVERGENCE, site), context->who, context->why, 0, 0, 0, 0, 0);
    return some_came & !(may_object && __ck_has_votes(context, __CK_AGAINST));
}

/* Whether the whole group has come to a work-group function. */
__CK_HOT bool __ck_agree(__ck_context *context, uint site) {
    __ck_cast(context, !context->off, context->off);
    __ck_gather();
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    return __ck_meet(context, site, true);
}

#endif
