/* A reply survives its packing, and a request's key changes with anything in it but the order of members. */
#include "protocol/replies.h"

#include <setjmp.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

static void a_reply_round_trips_unless_a_source_is_missing(void **state) {
    (void)state;
    json_t *reply =
        json_pack("{sss[{sssi}{ss}]}", "kernel", "k", "units", "source", "a \"b\"\n\xC3\xA9", "n", 1, "source", "");
    clpad_text text = {0};
    clpad_reply_write(&text, reply);
    assert_null(strstr(text.data, "source"));
    json_t *loaded = clpad_reply_load(&text);
    assert_true(json_equal(loaded, reply));
    text.length--;
    assert_null(clpad_reply_load(&text));
    json_decref(loaded);
    json_decref(reply);
    clpad_text_free(&text);
}

static clpad_key key_of(const char *program, const char *text) {
    json_t *request = json_loads(text, 0, NULL);
    assert_non_null(request);
    clpad_key key = clpad_reply_key(program, request);
    json_decref(request);
    return key;
}

static void only_the_order_of_members_leaves_a_key_as_it_is(void **state) {
    (void)state;
    static const char *const requests[] = {"{\"a\": 1, \"b\": 2}", "{\"a\": 2, \"b\": 1}", "{\"a\": 1}",
                                           "{\"a\": \"1\"}",       "{\"a\": true}",        "{\"a\": false}",
                                           "{\"a\": null}",        "{\"a\": 0}",           "{\"a\": 0.5}",
                                           "{\"a\": \"\"}",        "{\"a\": []}",          "{\"a\": {}}",
                                           "{\"a\": [1, 2]}",      "{\"a\": [2, 1]}",      "{\"a\": [[1], 2]}",
                                           "{\"a\": {\"b\": 1}}",  "{\"b\": {\"a\": 1}}",  "{}"};
    for (size_t i = 0; i < CLPAD_COUNT_OF(requests); i++)
        for (size_t k = 0; k < CLPAD_COUNT_OF(requests); k++)
            assert_int_equal(clpad_key_equal(key_of("one", requests[i]), key_of("one", requests[k])), i == k);
    assert_true(clpad_key_equal(key_of("one", requests[0]), key_of("one", "{\"b\": 2, \"a\": 1}")));
    assert_false(clpad_key_equal(key_of("one", requests[0]), key_of("other", requests[0])));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_reply_round_trips_unless_a_source_is_missing),
                                       cmocka_unit_test(only_the_order_of_members_leaves_a_key_as_it_is)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
