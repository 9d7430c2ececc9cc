/* The bytes that a copy spans, and the arrays that libclpad carves from a block. */

/* The bytes that `count` elements span, `stride` apart; too many for any object if that overflows. */
__CK_HOT size_t __ck_span(size_t count, size_t stride, size_t element) {
    size_t last = (count - 1) * stride + 1;
    bool huge = mul_hi(count - 1, stride) || !last || mul_hi(last, element);
    return huge ? ~(size_t)0 : last * element;
}

/* An array that libclpad carved from `parent`. It keeps the parent's shadow cells. */
__CK_HOT __ck_ref __ck_carve(__ck_ref parent, size_t offset, size_t size, uint object) {
    uint shift = parent.tag >> __CK_GRANULE_SHIFT;
    __ck_ref ref = parent;
    ref.base += offset;
#if __CK_HAS_GENERIC
    ref.generic_base += offset;
#endif
    ref.size = offset > parent.size ? 0 : min(size, parent.size - offset);
    ref.tag = (parent.tag & ~__CK_OBJECT_MASK) | __CK_BY_ADDRESS | object;
    ref.cell += (offset + (parent.base & ((1u << shift) - 1))) >> shift;
    return ref;
}

/* The part of a buffer that one group uses as if it were local memory. It has shadow cells of its own. */
__CK_HOT __ck_ref __ck_carve_slot(__ck_ref parent, size_t offset, size_t size, uint tag, uint cell) {
    __ck_ref ref = __ck_carve(parent, offset, size, 0);
    ref.tag = tag;
    ref.cell = cell;
    return ref;
}
