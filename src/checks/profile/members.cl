#if __CK_TRACED_SITES
__global uint *sample; /* this group's part of the trace, or null */
uint path;             /* of the call that is being made */
#endif
