#if __CK_STAMPED
__global uchar *stamps;
struct __ck_shade {
    uint object;
    ulong first, length, heads, witnesses;
} shades[__builtin_popcountl(__CK_STAMPED)];
#endif
