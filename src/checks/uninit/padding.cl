/* Counts the padding of an array's elements as written. Each work-item marks the words that it cleared. */
#if __CK_GROUP

__CK_HOT void __ck_forgive_padding(__ck_context *context, uint first, uint count, uint period, ulong padding) {
    for (uint i = context->item; !__CK_LIGHT && i < __CK_SHADOW_HEADER + first + count; i += context->items)
        if (i >= __CK_SHADOW_HEADER + first && padding >> (i - __CK_SHADOW_HEADER - first) % period & 1)
            context->shadow[i] = 1;
}

#endif
