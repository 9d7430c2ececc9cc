/* Merging findings, and the three forms of the report. */
#include "report/escape.h"
#include "report/report.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static const clpad_finding sample = {.kind = "misaligned",
                                     .kernel = "carve",
                                     .place = {"no such/f\xE9.cl", 13},
                                     .message = "write to a[3]",
                                     .detail = "one\ntwo",
                                     .item = "work-item (0,0,0)",
                                     .fix = "pad it",
                                     .count = 32,
                                     .remarks = {{{"/b.h", 9}, "declared here"}},
                                     .remark_count = 1,
                                     .fields = {{"offset", NULL, -2}, {"kind", "must not replace", 0}},
                                     .field_count = 2};

static json_t *written(void (*write)(clpad_text *, const clpad_report *), const clpad_report *report) {
    clpad_text text = {0};
    write(&text, report);
    assert_false(text.failed);
    json_t *root = json_loads(text.data, 0, NULL);
    assert_non_null(root);
    clpad_text_free(&text);
    return root;
}

static void text_reads_like_a_compilers(void **state) {
    (void)state;
    clpad_report report = {.launches = &(clpad_launch_counts){.checked = 2, .kernels = 1, .skipped = 3}};
    clpad_finding warning = sample;
    warning.severity = CLPAD_WARNING;
    clpad_entry *entry = clpad_report_add(&report, &sample);
    assert_ptr_equal(clpad_report_add(&report, &sample), entry);
    assert_ptr_not_equal(clpad_report_add(&report, &warning), entry);
    clpad_text text = {0};
    clpad_write_finding(&text, entry, false);
    clpad_write_summary(&text, &report, false);
    assert_string_equal(text.data,
                        "no such/f\\xe9.cl:13: error: write to a[3] [misaligned]\n"
                        "      one\n"
                        "      two\n"
                        "      kernel 'carve', work-item (0,0,0), and 63 more\n"
                        "/b.h:9: note: declared here\n"
                        "      fix: pad it\n"
                        "clpad: 1 error, 1 warning; 2 launches of 1 kernel checked, 0 unchecked, 3 skipped\n");
    clpad_text_free(&text);
    clpad_report_free(&report);
}

static void json_and_sarif(void **state) {
    (void)state;
    clpad_report report = {.strict = true};
    clpad_finding warning = sample;
    warning.severity = CLPAD_WARNING;
    clpad_report_add(&report, &warning);
    const char *kind, *severity, *file, *message, *other;
    int offset, line;

    json_t *root = written(clpad_write_json, &report);
    assert_int_equal(json_unpack(root, "{s[{sssssssi}!]}", "findings", "kind", &kind, "severity", &severity, "file",
                                 &file, "offset", &offset),
                     0);
    assert_string_equal(kind, "misaligned");
    assert_string_equal(severity, "error");
    assert_string_equal(file, "no such/f\xEF\xBF\xBD.cl");
    assert_int_equal(offset, -2);
    assert_null(json_object_get(root, "launches"));
    json_decref(root);

    root = written(clpad_write_sarif, &report);
    assert_int_equal(json_unpack(root, "{s[{s[{s{ss}s[{s{s{ss}s{si}}}]s[{s{s{ss}}}]}!]}]}", "runs", "results",
                                 "message", "text", &message, "locations", "physicalLocation", "artifactLocation",
                                 "uri", &file, "region", "startLine", &line, "relatedLocations", "physicalLocation",
                                 "artifactLocation", "uri", &other),
                     0);
    assert_true(clpad_starts_with(message, "write to a\\[3\\]\n"));
    assert_string_equal(file, "no%20such/f%E9.cl");
    assert_string_equal(other, "file:///b.h");
    assert_int_equal(line, 13);
    json_decref(root);
    clpad_report_free(&report);
}

static void only_harmless_text_reaches_a_terminal(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"caf\xC3\xA9\t\xF0\x9F\x99\x82", "caf\xC3\xA9\t\xF0\x9F\x99\x82"},
        {"\033[2J\r\x7F", "\\x1b[2J\\x0d\\x7f"},
        {"\xC2\x9B", "\\xc2\\x9b"},
        {"\xE2\x80\xA8", "\\xe2\\x80\\xa8"},
        {"\xC0\xAF\xED\xA0\x80\xE2\x82", "\\xc0\\xaf\\xed\\xa0\\x80\\xe2\\x82"},
    };
    for (size_t i = 0; i < CLPAD_COUNT_OF(cases); i++) {
        clpad_text text = {0};
        clpad_puts_visible(&text, cases[i][0]);
        assert_string_equal(text.data, cases[i][1]);
        json_t *string = clpad_json_unicode(cases[i][0]);
        assert_non_null(string);
        json_decref(string);
        clpad_text_free(&text);
    }
}

static void the_map_agrees_with_an_array(void **state) {
    (void)state;
    enum { KEYS = 300 };
    void *model[KEYS] = {0};
    clpad_map map = {0};
    for (uint32_t step = 0, random = 1; step < 20000; step++) {
        random = random * 1664525 + 1013904223;
        size_t i = (random >> 8) % KEYS;
        model[i] = random >> 31 ? &model[i] : NULL;
        if (model[i])
            assert_true(clpad_map_put(&map, clpad_key_of(64 * (i + 1)), model[i]));
        else
            clpad_map_remove(&map, clpad_key_of(64 * (i + 1)));
        for (size_t k = 0; step % 100 == 0 && k < KEYS; k++)
            assert_ptr_equal(clpad_map_get(&map, clpad_key_of(64 * (k + 1))), model[k]);
    }
    assert_in_range(map.capacity, 1, 1024);
    clpad_map_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(text_reads_like_a_compilers), cmocka_unit_test(json_and_sarif),
                                       cmocka_unit_test(only_harmless_text_reaches_a_terminal),
                                       cmocka_unit_test(the_map_agrees_with_an_array)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
