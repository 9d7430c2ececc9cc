/* Size formulas and the manifest that holds them. */
#include "library/plan/manifest.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const clpad_ndrange range = {2, {5, 0, 0}, {96, 8, 1}, {32, 2, 1}};

static bool evaluate(const char *text, clpad_value *value) {
    clpad_scope scope = {.range = &range};
    return clpad_formula_evaluate(&text, &scope, value) && !*text;
}

static void expect_result(const char *text, int64_t expected) {
    clpad_value value;
    if (!evaluate(text, &value) || value.fault || (int64_t)value.bits != expected) fail_msg("%s", text);
}

typedef uint8_t uchar;
typedef uint32_t uint;
typedef uint64_t ulong;

static void operators_agree_with_the_c_compiler(void **state) {
    (void)state;
#define SAME(...) expect_result(#__VA_ARGS__, (int64_t)(__VA_ARGS__))
    SAME(100 - 20 - 3 * 4 % 5);
    SAME((uint)3 - 4);
    SAME((uint)3 - (long)4);
    SAME((uchar)200 + (uchar)356);
    SAME((uint)65537 * (uint)65537);
    SAME(~(ulong)0 * ~(ulong)0);
    SAME(-7 / 2 + -7 % 2 * 10);
    SAME(-8 >> 1);
    SAME((uint)-8 >> 1);
    SAME((bool)256 + !5 + ~(uchar)1);
    SAME(((6 & 3) ^ 9) | 16);
    SAME((3 <= 3) + (3 < 3) + (4 != 4) + (4 >= 5) + (2 == 2) + (2 > 1));
    SAME(4294967296 / 2);
    expect_result("-1 < (uint)1", 0);
    expect_result("1 ? -1 : (uint)0", UINT32_MAX);
    expect_result("1 << 33", 2);
}

static void functions_follow_opencl(void **state) {
    (void)state;
    expect_result("get_num_groups(0) * 100 + get_local_size(1) * 10 + get_global_size(7)", 321);
    expect_result("get_global_offset(0) + get_global_offset(3) + get_work_dim()", 7);
    expect_result("clamp(9, min(1, 2), max(3, 4))", 4);
    expect_result("abs(-2147483647 - 1)", 2147483648);
    expect_result("abs_diff((char)-128, (char)127)", 255);
    expect_result("clz((ushort)1) * 100 + ctz((uchar)0) * 10 + popcount((char)-1)", 1588);
    expect_result("add_sat((uchar)200, (uchar)200) + sub_sat((uint)1, (uint)2)", 255);
    expect_result("hadd(-3, 0) * 10 + rhadd(3, 0)", -18);
    expect_result("mul_hi(~(ulong)0, ~(ulong)0)", -2);
    expect_result("mad_sat(~(ulong)0, ~(ulong)0, (ulong)1)", -1);
    expect_result("mad24(3, 4, 5) + mad_hi(65536, 65536, 2)", 20);
    expect_result("rotate((uchar)129, (uchar)9)", 3);
    expect_result("upsample((char)-1, (uchar)2)", -254);
    expect_result("select(1, 2, 7) * 100 + bitselect(12, 3, 6)", 210);
    expect_result("convert_uchar_sat(-5) + convert_char_sat(500)", 127);
}

static void what_c_leaves_undefined_is_a_fault_where_it_counts(void **state) {
    (void)state;
    static const char *const faulty[] = {
        "1 / 0",         "1 % 0 * 0",     "2147483647 + 1", "(-2147483647 - 1) / -1", "mul24(16777216, 1)",
        "min(1, 1 / 0)", "1 / 0 ? 1 : 1", "1 && 1 / 0",     "clamp(1, 3, 2)",         "loop_too_long()"};
    for (size_t i = 0; i < CLPAD_COUNT_OF(faulty); i++) {
        clpad_value value;
        if (!evaluate(faulty[i], &value) || !value.fault) fail_msg("%s", faulty[i]);
    }
    expect_result("(0 ? 1 / 0 : 4) + (0 && 1 / 0) + (1 || 1 / 0)", 5);
}

/* Over all the ways in which devices may round. */
static void expect_results(const char *text, int64_t least, int64_t most) {
    clpad_outside outside = {0};
    int64_t low = INT64_MAX, high = INT64_MIN;
    do {
        const char *at = text;
        clpad_value value;
        outside.doubts = 0;
        if (!clpad_formula_evaluate(&at, &(clpad_scope){.range = &range, .outside = &outside}, &value) || value.fault)
            fail_msg("%s", text);
        if ((int64_t)value.bits < low) low = (int64_t)value.bits;
        if ((int64_t)value.bits > high) high = (int64_t)value.bits;
    } while (!(++outside.choices >> outside.doubts));
    if (low != least || high != most) fail_msg("%s: %d to %d", text, (int)low, (int)high);
}

static void reals_give_all_that_a_device_may_get(void **state) {
    (void)state;
    expect_results("(int)ceil(3 * as_float(1069547520))", 5, 5); /* 1.5 */
    expect_results("(int)((float)7 / 2) + (int)-((double)5 / 4)", 2, 2);
    expect_results("(int)((float)6 / 3)", 1, 2);
    expect_results("(int)ceil(log2((float)8))", 3, 4);
    expect_results("(int)((float)6 / 3) - (int)sqrt((float)4)", -1, 1);
    expect_results("(float)1 / 3 * 3 < 1 ? 10 : 20", 10, 20);
    expect_results("((float)2 >= 2) + ((float)2 != 2) + !(float)0 + ((double)1 && 1)", 3, 3);
    expect_results("convert_uchar_sat(pow((float)10, (float)3)) + (int)fmax((float)-1, fabs((float)-2))", 257, 257);
    static const char *const faulty[] = {"(int)sqrt((float)-1)", "(int)((float)1 / 0)", "(uchar)(float)256"};
    for (size_t i = 0; i < CLPAD_COUNT_OF(faulty); i++) {
        clpad_value value;
        if (!evaluate(faulty[i], &value) || !value.fault) fail_msg("%s", faulty[i]);
    }
}

static void malformed_formulas_are_refused(void **state) {
    (void)state;
    static const char *const bad[] = {"",
                                      "1 +",
                                      "(1",
                                      "n",
                                      "min(1)",
                                      "sqrt(4)",
                                      "1 ? 2",
                                      "18446744073709551616",
                                      "(int",
                                      "(float)1 % 2",
                                      "(float)1 << 1",
                                      "min((float)1, 1)"};
    clpad_value value;
    for (size_t i = 0; i < CLPAD_COUNT_OF(bad); i++)
        if (evaluate(bad[i], &value)) fail_msg("%s", bad[i]);
    static const char *const nestings[] = {"(", "-", "1?", "1?1:", "abs("};
    for (size_t i = 0; i < CLPAD_COUNT_OF(nestings); i++) {
        clpad_text deep = {0};
        for (int level = 0; level < 1000000; level++) clpad_text_puts(&deep, nestings[i]);
        assert_false(evaluate(deep.data, &value));
        clpad_text_free(&deep);
    }
}

static const char file[] =
    "\xEF\xBB\xBF// clpad compiled file, format 1\r\n"
    "// kernel k 1\r\n"
    "//   parameter value n\r\n"
    "//   input n int 0 0\r\n"
    "//   let twice = (2 * n)\r\n"
    "//   array a[twice][get_local_size(1)] shared size 4 align 4 type \"int\" at 3 \"\\303\\251.cl\"\r\n"
    "//   array b[n] contiguous size 1 align 1 beside a pinned type \"char\" at 4 \"k.cl\"\r\n"
    "// end";

/* Also gives the count of each array for this `n`, and the trouble. */
static clpad_manifest_status read_and_count(const char *text, int n, uint64_t *count, const char *expected_trouble) {
    clpad_arena arena = {0};
    clpad_text trouble = {0};
    clpad_manifest m;
    clpad_manifest_status status = clpad_manifest_read(text, "k", &arena, &m, &trouble);
    assert_int_equal(status != CLPAD_MANIFEST_READ, trouble.length != 0);
    clpad_value values[4];
    for (size_t i = 0; i < CLPAD_COUNT_OF(values); i++)
        values[i] = clpad_value_of((clpad_scalar){4, true, false}, (uint64_t)n);
    uint64_t counts[4] = {0};
    *count = status || clpad_manifest_size(&m, &range, &(clpad_outside){0}, values, counts, &trouble) ? 0 : counts[0];
    if (!status && text == file) assert_string_equal(m.arrays[0].file, "\xC3\xA9.cl");
    assert_non_null(strstr(clpad_text_string(&trouble), expected_trouble));
    clpad_text_free(&trouble);
    clpad_arena_free(&arena);
    return status;
}

static void counts_come_with_their_numbers(void **state) {
    (void)state;
    uint64_t count = 0;
    assert_int_equal(read_and_count(file, 5, &count, ""), CLPAD_MANIFEST_READ);
    assert_int_equal(count, 20);
    read_and_count(file, -1, &count, "a[-2][2], which is negative; n = -1, twice = -2");
    assert_int_equal(count, 0);
    read_and_count(file, 1 << 27, &count, "a[268435456][2], which is too large");
    read_and_count(file, 1 << 30, &count, "a[?][2], which overflows");
    read_and_count(file, 0, &count, "a[0][2], which is empty");
    char *newer = strdup(file);
    strstr(newer, "format 1")[strlen("format ")] = '2';
    read_and_count(newer, 0, &count, "");
    assert_int_equal(count, 0);
    free(newer);
}

static void damage_is_survived_and_truncation_noticed(void **state) {
    (void)state;
    uint64_t count;
    for (size_t at = 0; at < strlen(file); at++) {
        char *copy = strndup(file, at);
        assert_int_equal(read_and_count(copy, 5, &count, "compiled file"), CLPAD_MANIFEST_BAD);
        free(copy);
        for (const char *with = "09 \n[]\"\\(x"; *with; with++) {
            (copy = strdup(file))[at] = *with;
            read_and_count(copy, 5, &count, "");
            free(copy);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(operators_agree_with_the_c_compiler),
                                       cmocka_unit_test(functions_follow_opencl),
                                       cmocka_unit_test(what_c_leaves_undefined_is_a_fault_where_it_counts),
                                       cmocka_unit_test(reals_give_all_that_a_device_may_get),
                                       cmocka_unit_test(malformed_formulas_are_refused),
                                       cmocka_unit_test(counts_come_with_their_numbers),
                                       cmocka_unit_test(damage_is_survived_and_truncation_noticed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
