/* Reads and writes of images. An `image` is its argument's number << __CK_IMAGE_BITS | what its channels hold. A point
 * and a size have three parts, of which an array's layer is the last that is used. */

#if __CK_IMAGES
/* The pixel that a sampled point lies in. */
__CK_HOT int __ck_pixel_of(float at, int size, uint sampler) {
    return convert_int_sat(floor(sampler & __CK_NORMALIZES ? at * size : at));
}

__CK_HOT void __ck_check_format(__ck_context *context, uint site, uint image, uint channels) {
    uint held = image & (1 << __CK_IMAGE_BITS) - 1;
    if (__CK_RARELY(held != __CK_ANY_CHANNELS && held != channels))
        __ck_report(context->log, __CK_HOST_KEY(__CK_WRONG_FORMAT, site), context->who, image >> __CK_IMAGE_BITS, held,
                    0, channels, 0, 0);
}

__CK_HOT void __ck_check_sampler(__ck_context *context, uint site, uint image, uint sampler, uint channels,
                                 bool takes_integers) {
    uint wrong = takes_integers ? sampler & (__CK_NORMALIZES | __CK_FILTERS | __CK_REPEATS) : 0;
    if (channels != __CK_FLOATS) wrong |= sampler & __CK_FILTERS;
    if (!(sampler & __CK_NORMALIZES)) wrong |= sampler & __CK_REPEATS;
    if (__CK_RARELY(wrong))
        __ck_report(context->log, __CK_HOST_KEY(__CK_WRONG_SAMPLER, site), context->who, image >> __CK_IMAGE_BITS,
                    wrong, 0, channels, takes_integers, 0);
}

/* Whether the access may be made. */
__CK_HOT bool __ck_check_pixel(__ck_context *context, uint site, uint image, uint sampler, uint use, int x, int y,
                               int z, uint width, uint height, uint depth) {
    uint argument = image >> __CK_IMAGE_BITS;
    bool inside = (uint)x < width & (uint)y < height & (uint)z < depth;
#ifdef __CK_WATCHED
    __global const __ck_entry *entry = (__global const __ck_entry *)context->watch + argument;
    if (context->watch)
        __ck_watch(context->log, context->watch, context->who, site, argument, use,
                   x * entry->pixel + y * entry->row + z * entry->slice, entry->pixel, inside && entry->pixel, 0);
#endif
    if (!__CK_RARELY(!inside & !(sampler & (__CK_CLAMPS | __CK_REPEATS)))) return true;
    __ck_report(context->log, __CK_HOST_KEY(__CK_OUTSIDE_IMAGE, site), context->who, argument, 0,
                (ulong)(uint)y << 32 | (uint)x, (uint)z, (ulong)height << 32 | width, depth);
    return false;
}
#endif
