#ifdef __CK_WATCHED
__global uchar *watch;
#endif
#if __CK_GIVEN
uint given[__CK_GIVEN]; /* what is known of each image and sampler that a helper has been passed */
#endif
#if __CK_COPY_WORDS
uint copying[__CK_COPY_WORDS]; /* a bit for each line of copies that may be running */
#endif
#if __CK_COMPARES
uint weight, comparisons;
#endif
