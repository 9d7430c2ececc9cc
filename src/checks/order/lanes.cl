/* The order that a sub-group's barriers give. They hold for its own work-items alone, so a kernel that has any is
 * judged twice. For the *outer* judgement each sub-group is one party, and time goes by the barriers of the group. For
 * the *inner* one, a cell keeps only what the latest sub-group has done to it, and time goes by that sub-group's
 * barriers. What the inner one forgets can only matter if two sub-groups have raced, which the outer one sees. */
#if __CK_SUB_GROUPS

/* The first work-item of the sub-group that has this one. A group is cut into rows, and each row into sub-groups;
 * `lanes` has the length of a row << 16 | that of a sub-group. Work-items that are taken to be in lockstep go together.
 */
__CK_HOT uint __ck_first_lane(uint item, uint lanes) {
    item = item >> __CK_WARP_BITS << __CK_WARP_BITS;
    return item - item % (lanes >> 16) % (lanes & 0xFFFF);
}

/* OpenCL leaves it open which work-items make a sub-group. */
__CK_HOT void __ck_start_lanes(__ck_context *context) {
    uint row = get_local_size(0) * (__CK_CUTS_SUB_GROUPS_AT_ROWS ? 1 : get_local_size(1) * get_local_size(2));
    uint item = (uint)context->who & (1u << __CK_WHO_BITS) - 1, size = get_max_sub_group_size();
    context->lanes = row << 16 | size;
    context->lane_time = context->lane_fenced = context->lane_local_time = 1;
    if (__CK_RARELY(get_sub_group_local_id() != item % row % size ||
                    get_sub_group_id() != item / row * ((row + size - 1) / size) + item % row / size))
        __ck_report(context->log, __CK_KEY(__CK_UNTRACED, __CK_SCATTERED_LANES), context->who, 0, 0, 0, 0, 0, 0);
}

/* After a barrier of either kind. */
__CK_HOT void __ck_tick_lanes(__ck_context *context, uint flags) {
    bool is_on = !context->off;
    context->lane_time += is_on;
    context->lane_fenced = is_on && flags & __CK_COVERS_GLOBAL ? context->lane_time : context->lane_fenced;
    context->lane_local_time += is_on && flags & __CK_COVERS_LOCAL;
}

#endif
