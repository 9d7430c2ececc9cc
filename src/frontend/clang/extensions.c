/* A program may define a vendor's function itself, for the devices that lack it. So each is declared only on demand, by
 * one of the macros of extensions.cl. */
#include "frontend/clang/extensions.h"

#include <fnmatch.h>
#include <string.h>

extern const char clpad_extension_macros[];

#define WIDTH "?(_u[icsl])?(2|4|8|16)"

/* The first match counts. */
static const struct {
    const char *pattern, *macro;
    bool takes_element; /* and the vector of it that the name ends with */
} table[] = {
    {"intel_sub_group_block_read" WIDTH, "BLOCK_READ", true},
    {"intel_sub_group_block_write" WIDTH, "BLOCK_WRITE", true},
    {"intel_sub_group_media_block_read" WIDTH, "MEDIA_READ", true},
    {"intel_sub_group_@(media_block_write*|block_prefetch*|2d_block_*)", "PROCEDURE", false},
    {"intel_sub_group_@(shuffle?(_xor)|broadcast)", "SHUFFLE", false},
    {"intel_sub_group_shuffle_@(up|down)", "SHIFT", false},
    {"intel_sub_group_@(reduce|scan)_*", "UNARY", false},
    {"work_group_@(reduce|scan_??clusive)_@(mul|?(logical_)@(and|or|xor))", "UNARY", false},
    {"intel_@(round_*tensor_|convert_t)float32*", "UNARY", false},
    {"intel_convert_bfloat16*_as_ushort*", "TO_BFLOAT", false},
    {"intel_convert_as_bfloat16*_float*", "FROM_BFLOAT", false},
    {"intel_sub_group_*_matrix_mad_k+([0-9])", "MATRIX_MAD", false},
    {"arm_matrix_multiply?(_af32)", "MATRIX_MULTIPLY", false},
    {"qcom_sub_group_?(shuffle_)@(?(rotate_)@(up|down)|xor)", "BOUNDED_SHUFFLE", false},
    {"amd_@(pack|sad4)", "UINT", false},
    {"amd_unpack[0-3]", "UNPACK", false},
    {"amd_@(bitalign|bytealign|lerp|?(m)sad|sad@(hi|w|d)|bfm)", "LIKE_UINTS", false},
    {"amd_?(m)qsad", "LIKE_ULONGS", false},
    {"amd_@(bfe|median3|min3|max3)", "LIKE_FIRST", false},
    {"qcom_dot8_acc", "INT", false},
    {"@(qcom_@(udot8_acc|bitreverse|get_physical_sub_group_id)|intel_sub_group_ballot|arm_get_core_id)", "UINT", false},
    {"qcom_@(read_image?_@(2x2|4x1)|box_filter_image?|convolve_image?|block_match_s[as]d?)", "TEXELS", false},
    {"clock_read_hilo_*", "UINT2", false},
    {"clock_read_*", "ULONG", false},
    {"async_work_group_copy_@(2D2D|3D3D)", "EVENT", false},
    {"@(async_work_group_copy_fence|intel_work_group_barrier_@(arrive|wait)|arm_terminate_kernel)", "PROCEDURE", false},
    {"__builtin_amdgcn_fence", "PROCEDURE", false},
    {"@(CLK_SUB_GROUP_SHUFFLE_WIDTH_*_QCOM|ARM_TERMINATION_*)", "CONSTANT", false},
};

static void declare(program *p, clpad_text *out, const char *name) {
    static const char *const elements[] = {['c'] = "uchar", ['s'] = "ushort", ['i'] = "uint", ['l'] = "ulong"};
    size_t row = 0;
    while (row < CLPAD_COUNT_OF(table) && fnmatch(table[row].pattern, name, FNM_EXTMATCH)) row++;
    if (row == CLPAD_COUNT_OF(table)) return;
    const char *types = "";
    if (table[row].takes_element) {
        const char *suffix = strrchr(name, '_'), *element = elements[suffix[1] == 'u' ? suffix[2] : 'i'];
        types = format(p, ", %s, %s%s", element, element, name + strcspn(name, "0123456789"));
    }
    clpad_text_printf(out, "__CK_%s(%s%s)\n", table[row].macro, name, types);
}

static bool is_own_overload(const unit *u, size_t start) {
    for (size_t i = start; i + 1 < u->tokens.count && !token_is(u, i, ";") && !token_is(u, i, "{"); i++)
        if (token_is(u, i, "overloadable") || token_is(u, i, "__overloadable__")) return true;
    return false;
}

const char *declare_extensions(program *p, const unit *u) {
    map seen = {0};
    clpad_text all = {0};
    for (size_t i = 0, depth = 0, start = 0; i + 1 < u->tokens.count; i++) {
        token t = u->tokens.at[i];
        depth += token_is(u, i, "{");
        depth -= depth && token_is(u, i, "}");
        if (!depth && (token_is(u, i, "}") || token_is(u, i, ";"))) start = i + 1;
        void **mark = map_slot(p, &seen, u->text + t.begin, t.end - t.begin);
        if (!*mark && (depth || is_own_overload(u, start))) declare(p, &all, token_text(p, u, i));
        *mark = p;
    }
    return all.length || all.failed ? format(p, "%s%s", clpad_extension_macros, keep_text(p, &all)) : NULL;
}
