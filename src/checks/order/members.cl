#if __CK_STAMPED
uint time, fenced; /* barriers passed, from 1; and that number just after the last with the global fence */
#endif
#if __CK_SUB_GROUPS
uint lanes;
uint lane_time, lane_fenced; /* likewise, with the sub-group's barriers too */
uint lane_local_time;        /* counts those with the local fence */
#endif
#if __CK_ORDERS
volatile __global uint *releases;
uint table_shape;
uint touched_local, touched_global; /* a bit for each site that it has come to */
uint covered_local, covered[3];     /* those of them that lie before a fence, of each reach */
uint covered_time[3];
uint seen;      /* the signals that it has read, which a fence would acquire */
ulong acquired; /* signals, for each reach; and __CK_HAS_RELEASED */
#endif
