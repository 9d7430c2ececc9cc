#if __CK_FLOWS
uint passed[__CK_PASSED], result;          /* the taints of a call's arguments and of its value */
const __private ushort *lent[__CK_PASSED]; /* and their states, if they are structs */
ushort results[__CK_RESULT_CELLS];
#endif
