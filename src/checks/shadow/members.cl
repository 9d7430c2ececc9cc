#if __CK_GROUP
__ck_shadow shadow;
__global uint *ledger;
uint ledger_slots, cells, item, items;
uint now;   /* this work-item's stamp, less the site */
uint round; /* of votes */
#endif
#if __CK_COPIES
struct __ck_copy {
    uint first, count, site;
    bool writes;
} copies[__CK_COPIES]; /* the asynchronous copies in flight */
uint lowest, highest;  /* of the cells that this work-item has touched in this interval */
#endif
