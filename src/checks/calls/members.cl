#if __CK_ROUTES
uint route; /* of the call that is being made */
#endif
