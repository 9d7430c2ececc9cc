#include "frontend/ir/builtins.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define CLANG_ATOMIC "__?(c11_|opencl_)atomic_"

/* The first match counts. */
static const builtin table[] = {
    {"vload?(_half|a_half)?(2|3|4|8|16)", B_VECTOR, A_READ},
    {"vstore?(_half|a_half)?(2|3|4|8|16)?(_rt[eznp])", B_VECTOR, A_WRITE},
    {"@(atomic_work_item_fence|?(read_|write_)mem_fence|" CLANG_ATOMIC "@(thread|signal)_fence|__sync_synchronize)",
     B_FENCE, 0},
    {"@(__builtin_amdgcn_fence|__spirv_MemoryBarrier)", B_FENCE, 0},
    {"__atomic_@(load|store|exchange|compare_exchange)", B_UNKNOWN, 0}, /* these pass values through pointers */
    {"?(__c11_|__opencl_)atomic_init", B_POINTERS, A_WRITE},
    {"@(atomic_|" CLANG_ATOMIC ")load?(_explicit|_n)", B_POINTERS, A_ATOMIC_READ},
    {"@(atomic_|" CLANG_ATOMIC ")@(store|flag_clear)?(_explicit|_n)", B_POINTERS, A_ATOMIC_WRITE},
    {"@(atom?(ic)_xchg|@(atomic_|" CLANG_ATOMIC ")exchange?(_explicit|_n)|__sync_@(swap|lock_test_and_set))",
     B_POINTERS, A_ATOMIC_WRITE},
    {"atom?(ic)_@(add|sub|inc|dec|min|max|and|or|xor|cmpxchg|flag_test_and_set?(_explicit))", B_POINTERS,
     A_ATOMIC_UPDATE},
    {"@(atomic_|" CLANG_ATOMIC ")@(fetch_*|*_fetch|compare_exchange_*)", B_POINTERS, A_ATOMIC_UPDATE},
    {"__sync_@(fetch_and_*|*_and_fetch|@(bool|val)_compare_and_swap)", B_POINTERS, A_ATOMIC_UPDATE},
    {"@(fract|frexp|lgamma_r|modf|remquo|sincos)", B_POINTERS, A_WRITE},
    {"async_work_group_?(strided_)copy", B_COPY, A_WRITE},
    {"wait_group_events", B_WAIT, A_READ},
    {"?(work_group_)barrier", B_BARRIER, 0},
    {"work_group_@(all|any|broadcast|reduce_*|scan_*)", B_COLLECTIVE, 0},
    {"sub_group_barrier", B_SUB_GROUP_BARRIER, 0},
    {"intel_sub_group_?(media_)block_read*", B_BLOCK, A_READ},
    {"intel_sub_group_?(media_)block_write*", B_BLOCK, A_WRITE},
    {"@(?(intel_)sub_group_@(all|any|broadcast|reduce_*|scan_*|*_matrix_mad_k*)|arm_matrix_multiply*)",
     B_SUB_GROUP_COLLECTIVE, 0},
    {"?(__)to_@(global|local|private)", B_CONVERT, 0},
    {"__clpad_?(contiguous_|interleaved_)array", B_ARRAY, 0},
    {"__clpad_group_memory", B_GROUP_MEMORY, 0},
    {"@(printf|prefetch|get_fence|write_image@(f|h|i|ui)|__builtin_@(prefetch|assume|unreachable|trap))", B_EFFECT, 0},
    {"@(intel_sub_group_block_prefetch*|clock_read_*|arm_get_core_id|qcom_get_physical_sub_group_id)", B_EFFECT, 0},
    {"get_@(work_dim|global_size|local_size|enqueued_local_size|num_groups|group_id|global_offset|image_*)", B_PLAIN,
     0},
    /* Conversions, integers, relations and vectors; mathematics; geometry; and clang's own. */
    {"@(as_*|convert_*|min|max|clamp|abs|abs_diff|mad24|mul24|mul_hi|mad_hi|clz|ctz|popcount|rotate|select|bitselect|"
     "@(add|sub|mad)_sat|hadd|rhadd|upsample|any|all|signbit|shuffle?(2)|bit_reverse|bitfield_@(insert|extract_*)|"
     "is@(?(not)equal|greater?(equal)|less?(equal|greater)|finite|inf|nan|normal|?(un)ordered))",
     B_PLAIN, 0},
    {"?(half_|native_|__builtin_)@(?(a)@(sin|cos|tan)?(h|pi)|atan2?(pi)|cbrt|ceil|copysign|erf?(c)|exp?(2|10|m1)|fabs|"
     "fdim|floor|fma|fmax|fmin|fmod|hypot|?(i)logb|ldexp|[lt]gamma|log?(2|10|1p)|mad|maxmag|minmag|nan|nextafter|"
     "pow?(n|r)|remainder|rint|rootn|round|?(r)sqrt|trunc|divide|recip)?(f)",
     B_PLAIN, 0},
    {"@(degrees|radians|mix|?(smooth)step|sign|cross|dot?(_acc_sat)?(_4x8packed_*)|?(fast_)@(distance|length|normalize)"
     ")",
     B_PLAIN, 0},
    {"__builtin_@(expect|constant_p|huge_val*|inf*|is@(nan|inf|finite)|abs|labs|@(clz|ctz|ffs|popcount|parity)?(l|ll)|"
     "@(bswap|bitreverse|rotateleft|rotateright)+([0-9]))",
     B_PLAIN, 0},
    {"@(amd_*|arm_dot*|qcom_@(?(u)dot8_acc|bitreverse)|intel_@(convert|round)_*float*)", B_PLAIN, 0},
    {"get_@(global_id|local_id|global_linear_id|local_linear_id|*sub_group*)", B_PER_ITEM, 0},
    {"read_image@(f|h|i|ui)", B_PER_ITEM, 0},
    /* These take in whichever work-items of the sub-group have come. */
    {"?(intel_|qcom_)sub_group_@(shuffle*|rotate*|clustered_*|non_uniform_*|*ballot*|elect|broadcast_first)",
     B_PER_ITEM, 0},
    {"*", B_UNKNOWN, 0},
};

const builtin *find_builtin(program *p, const char *name) {
    const builtin **known = (const builtin **)map_slot(p, &p->builtins, name, strlen(name));
    for (const builtin *b = table; !*known; b++)
        if (!fnmatch(b->pattern, name, FNM_EXTMATCH)) *known = b;
    return *known;
}

bool is_work_item_query(const node *n) {
    return n->builtin && clpad_starts_with(n->name, "get_") && !clpad_starts_with(n->name, "get_image_") &&
           !builtin_is(n, B_EFFECT);
}

bool involves_sub_group(const node *n) { return n->builtin && strstr(n->name, "sub_group"); }

swap_kind swap_kind_of(const node *call) {
    if (strstr(call->name, "cmpxchg") || is(call->name, "__sync_val_compare_and_swap")) return SWAP_GIVES_OLD;
    return strstr(call->name, "compare_") ? SWAP_GIVES_SUCCESS : NO_SWAP;
}

bool builtin_is(const node *n, builtin_kind kind) { return n->builtin && n->builtin->kind == kind; }

bool builtin_syncs(const builtin *b) {
    return b && (b->kind == B_COPY || b->kind == B_WAIT || b->kind == B_BARRIER || b->kind == B_COLLECTIVE);
}

bool builtin_syncs_lanes(const builtin *b) {
    return b && (b->kind == B_SUB_GROUP_BARRIER || b->kind == B_SUB_GROUP_COLLECTIVE || b->kind == B_BLOCK);
}

bool waits_for_group(const program *p, const node *call) {
    if (call->callee) return call->callee->body->syncs_group;
    return builtin_syncs(call->builtin) || (p->facts.joins_sub_groups && builtin_syncs_lanes(call->builtin));
}

unsigned block_length(const node *call) {
    const type *value = call->builtin->access == A_READ ? call->type : call->children.at[1]->type;
    return value->kind == T_VECTOR ? (unsigned)value->count : 1;
}

vector_access describe_vector_access(const char *name) {
    unsigned lanes = (unsigned)strtoul(name + strcspn(name, "0123456789"), NULL, 10);
    if (!lanes) lanes = 1;
    bool aligned = strstr(name, "a_half");
    return (vector_access){lanes, aligned && lanes == 3 ? 4 : lanes, aligned, strstr(name, "_half")};
}
