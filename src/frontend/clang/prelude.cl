/* Declarations that the front end's parser needs beside clang's own header. No driver sees this. */
#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

/* clang knows the functions of these, but leaves them out of some dialects or of all. */
#define cl_khr_subgroup_extended_types 1
#define cl_khr_subgroup_non_uniform_vote 1
#define cl_khr_subgroup_ballot 1
#define cl_khr_subgroup_non_uniform_arithmetic 1
#define cl_khr_subgroup_shuffle 1
#define cl_khr_subgroup_shuffle_relative 1
#define cl_khr_subgroup_clustered_reduce 1
#define cl_khr_subgroup_rotate 1
#define cl_khr_extended_bit_ops 1
#define __opencl_c_integer_dot_product_input_4x8bit 1
#define __opencl_c_integer_dot_product_input_4x8bit_packed 1
#define cl_arm_integer_dot_product_int8 1
#define cl_arm_integer_dot_product_accumulate_int8 1
#define cl_arm_integer_dot_product_accumulate_int16 1
#define cl_arm_integer_dot_product_accumulate_saturate_int8 1

/* libclpad marks its arrays with these. */
#define __CK_MARK(name)                                                                                                \
    __attribute__((overloadable)) __local void *name(const volatile __local void *, ulong, __constant char *);         \
    __attribute__((overloadable)) __global void *name(const volatile __global void *, ulong, __constant char *)
__CK_MARK(__clpad_array);
__CK_MARK(__clpad_contiguous_array);
__CK_MARK(__clpad_interleaved_array);
__global void *__clpad_group_memory(const volatile __global void *, ulong);

/* As macros, these would blur the extents of their arguments. */
#undef as_char
#undef as_char2
#undef as_char3
#undef as_char4
#undef as_char8
#undef as_char16
#undef as_uchar
#undef as_uchar2
#undef as_uchar3
#undef as_uchar4
#undef as_uchar8
#undef as_uchar16
#undef as_short
#undef as_short2
#undef as_short3
#undef as_short4
#undef as_short8
#undef as_short16
#undef as_ushort
#undef as_ushort2
#undef as_ushort3
#undef as_ushort4
#undef as_ushort8
#undef as_ushort16
#undef as_int
#undef as_int2
#undef as_int3
#undef as_int4
#undef as_int8
#undef as_int16
#undef as_uint
#undef as_uint2
#undef as_uint3
#undef as_uint4
#undef as_uint8
#undef as_uint16
#undef as_long
#undef as_long2
#undef as_long3
#undef as_long4
#undef as_long8
#undef as_long16
#undef as_ulong
#undef as_ulong2
#undef as_ulong3
#undef as_ulong4
#undef as_ulong8
#undef as_ulong16
#undef as_half
#undef as_half2
#undef as_half3
#undef as_half4
#undef as_half8
#undef as_half16
#undef as_float
#undef as_float2
#undef as_float3
#undef as_float4
#undef as_float8
#undef as_float16
#undef as_double
#undef as_double2
#undef as_double3
#undef as_double4
#undef as_double8
#undef as_double16
#undef as_size_t
#undef as_ptrdiff_t
#undef as_intptr_t
#undef as_uintptr_t
#define __CK_CAST(T) __attribute__((overloadable)) T as_##T(...);
#define __CK_CASTS(T) __CK_CAST(T) __CK_CAST(T##2) __CK_CAST(T##3) __CK_CAST(T##4) __CK_CAST(T##8) __CK_CAST(T##16)
// clang-format off
__CK_CASTS(char) __CK_CASTS(uchar) __CK_CASTS(short) __CK_CASTS(ushort) __CK_CASTS(int) __CK_CASTS(uint)
__CK_CASTS(long) __CK_CASTS(ulong) __CK_CASTS(half) __CK_CASTS(float) __CK_CASTS(double)
__CK_CAST(size_t) __CK_CAST(ptrdiff_t) __CK_CAST(intptr_t) __CK_CAST(uintptr_t)
    // clang-format on
