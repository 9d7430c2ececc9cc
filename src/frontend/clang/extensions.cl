/* The shapes of the functions that extensions.c declares. Only the types of results, and of pointers, need be exact. */
#define __CK_ANY __attribute__((overloadable))
// clang-format off
#define __CK_WIDTHS(X, f, T) X(f, T) X(f, T##2) X(f, T##3) X(f, T##4) X(f, T##8) X(f, T##16)
#define __CK_NUMBERS(X, f)                                                                                             \
    __CK_WIDTHS(X, f, char) __CK_WIDTHS(X, f, uchar) __CK_WIDTHS(X, f, short) __CK_WIDTHS(X, f, ushort)                \
    __CK_WIDTHS(X, f, int) __CK_WIDTHS(X, f, uint) __CK_WIDTHS(X, f, long) __CK_WIDTHS(X, f, ulong)                    \
    __CK_WIDTHS(X, f, half) __CK_WIDTHS(X, f, float) __CK_WIDTHS(X, f, double)

#define __CK_PROCEDURE(f) __CK_ANY void f(...);
#define __CK_INT(f) __CK_ANY int f(...);
#define __CK_UINT(f) __CK_ANY uint f(...);
#define __CK_UINT2(f) __CK_ANY uint2 f(...);
#define __CK_ULONG(f) __CK_ANY ulong f(...);
#define __CK_TEXELS(f) __CK_ANY float4 f(...);
#define __CK_EVENT(f) __CK_ANY event_t f(...);
#define __CK_CONSTANT(name) extern __constant int name;

#define __CK_UNARY_OF(f, T) __CK_ANY T f(T);
#define __CK_SHUFFLE_OF(f, T) __CK_ANY T f(T, uint);
#define __CK_SHIFT_OF(f, T) __CK_ANY T f(T, T, uint);
#define __CK_BOUNDED_SHUFFLE_OF(f, T) __CK_ANY T f(T, uint, int, ...);
#define __CK_LIKE_FIRST_OF(f, T) __CK_ANY T f(T, ...);
#define __CK_LIKE_FIRST(f) __CK_NUMBERS(__CK_LIKE_FIRST_OF, f)
#define __CK_LIKE_UINTS(f) __CK_WIDTHS(__CK_LIKE_FIRST_OF, f, uint)
#define __CK_LIKE_ULONGS(f) __CK_WIDTHS(__CK_LIKE_FIRST_OF, f, ulong)
#define __CK_UNARY(f) __CK_NUMBERS(__CK_UNARY_OF, f)
#define __CK_SHUFFLE(f) __CK_NUMBERS(__CK_SHUFFLE_OF, f)
#define __CK_SHIFT(f) __CK_NUMBERS(__CK_SHIFT_OF, f)
#define __CK_BOUNDED_SHUFFLE(f) __CK_NUMBERS(__CK_BOUNDED_SHUFFLE_OF, f)

#define __CK_CONVERSION(f, To, From)                                                                                   \
    __CK_ANY To f(From); __CK_ANY To##2 f(From##2); __CK_ANY To##3 f(From##3); __CK_ANY To##4 f(From##4);              \
    __CK_ANY To##8 f(From##8); __CK_ANY To##16 f(From##16);
#define __CK_UNPACK(f) __CK_CONVERSION(f, float, uint)
#define __CK_TO_BFLOAT(f) __CK_CONVERSION(f, ushort, float)
#define __CK_FROM_BFLOAT(f) __CK_CONVERSION(f, float, ushort)

#if __OPENCL_C_VERSION__ >= 200
#define __CK_IF_READ_WRITE(declaration) declaration
#else
#define __CK_IF_READ_WRITE(declaration)
#endif
#define __CK_BLOCK_READ(f, T, V)                                                                                       \
    __CK_ANY V f(const __global T *); __CK_ANY V f(const __local T *); __CK_ANY V f(read_only image2d_t, int2);        \
    __CK_IF_READ_WRITE(__CK_ANY V f(read_write image2d_t, int2);)
#define __CK_BLOCK_WRITE(f, T, V)                                                                                      \
    __CK_ANY void f(__global T *, V); __CK_ANY void f(__local T *, V); __CK_ANY void f(write_only image2d_t, int2, V); \
    __CK_IF_READ_WRITE(__CK_ANY void f(read_write image2d_t, int2, V);)
#define __CK_MEDIA_READ(f, T, V) __CK_ANY V f(int2, int, int, ...);

/* The result has the type of the third argument. */
#define __CK_ROWS(X, f, A, B, T) X(f, A, B, T) X(f, A, B, T##2) X(f, A, B, T##4) X(f, A, B, T##8)
#define __CK_MAD_OF(f, A, B, T) __CK_ANY T f(A, B, T);
#define __CK_MADS_OF(f, A, B)                                                                                          \
    __CK_ROWS(__CK_MAD_OF, f, A, B, int) __CK_ROWS(__CK_MAD_OF, f, A, B, short)                                        \
    __CK_ROWS(__CK_MAD_OF, f, A, B, half) __CK_ROWS(__CK_MAD_OF, f, A, B, float)
#define __CK_MADS(f, A) __CK_MADS_OF(f, A, int8) __CK_MADS_OF(f, A, uint8) __CK_MADS_OF(f, A, float8)
#define __CK_MATRIX_MAD(f)                                                                                             \
    __CK_WIDTHS(__CK_MADS, f, int) __CK_WIDTHS(__CK_MADS, f, uint) __CK_WIDTHS(__CK_MADS, f, short)                    \
    __CK_WIDTHS(__CK_MADS, f, ushort) __CK_WIDTHS(__CK_MADS, f, float)
#define __CK_MATRIX_MULTIPLY(f)                                                                                        \
    __CK_MAD_OF(f, float, float, float) __CK_MAD_OF(f, half2, half2, half2) __CK_MAD_OF(f, half2, half2, float)        \
    __CK_MAD_OF(f, char4, char4, int) __CK_MAD_OF(f, uchar4, uchar4, uint) __CK_MAD_OF(f, char4, uchar4, int)          \
    __CK_MAD_OF(f, uchar4, char4, int)
// clang-format on
