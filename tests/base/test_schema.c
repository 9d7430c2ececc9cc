/* A struct survives the trip through JSON, and JSON that does not fit it is refused. */
#include "base/schema.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct {
    unsigned digit;
} leaf;

typedef struct {
    const char *name, *note;
    uint64_t wide;
    int offset;
    bool flag;
    const leaf *leaves;
    size_t leaf_count;
} tree;

static const clpad_schema leaf_schema = CLPAD_SCHEMA(leaf, CLPAD_NUMBER_UP_TO(leaf, digit, 9));
static const clpad_schema tree_schema = CLPAD_SCHEMA(
    tree, CLPAD_TEXT(tree, name), CLPAD_OPTIONAL_TEXT(tree, note), CLPAD_NUMBER(tree, wide),
    CLPAD_SIGNED_NUMBER(tree, offset), CLPAD_FLAG(tree, flag), CLPAD_LIST_OF(tree, leaves, leaf_count, leaf_schema));

static bool read_text(const char *text, clpad_arena *arena, tree *t) {
    json_t *object = json_loads(text, JSON_DECODE_ANY, NULL);
    assert_non_null(object);
    *t = (tree){0};
    bool fits = clpad_schema_read(&tree_schema, object, arena, t);
    json_decref(object);
    return fits;
}

static void a_record_round_trips(void **state) {
    (void)state;
    const tree sent = {"\xff name", "", INT64_MAX, -1, true, (leaf[]){{0}, {9}}, 2};
    json_t *object = clpad_schema_write(&tree_schema, &sent);
    char *text = json_dumps(object, 0);
    clpad_arena arena = {0};
    tree got;
    assert_true(read_text(text, &arena, &got));
    assert_string_equal(got.name, sent.name);
    assert_string_equal(got.note, "");
    assert_true(got.wide == sent.wide && got.offset == -1 && got.flag && got.leaf_count == 2);
    assert_memory_equal(got.leaves, sent.leaves, 2 * sizeof(leaf));
    clpad_arena_free(&arena);
    json_decref(object);
    free(text);
}

static void what_is_left_out_is_empty(void **state) {
    (void)state;
    clpad_arena arena = {0};
    tree got;
    assert_true(read_text("{\"unknown\": 1}", &arena, &got));
    assert_string_equal(got.name, "");
    assert_true(!got.note && !got.wide && !got.offset && !got.flag && !got.leaf_count);
    clpad_arena_free(&arena);
}

static void misfits_are_refused(void **state) {
    (void)state;
    static const char *const texts[] = {"[]",
                                        "{\"name\": 1}",
                                        "{\"wide\": -1}",
                                        "{\"wide\": \"1\"}",
                                        "{\"offset\": 2147483648}",
                                        "{\"flag\": 1}",
                                        "{\"leaves\": {}}",
                                        "{\"leaves\": [3]}",
                                        "{\"leaves\": [{\"digit\": 10}]}"};
    clpad_arena arena = {0};
    tree got;
    for (size_t i = 0; i < CLPAD_COUNT_OF(texts); i++)
        if (read_text(texts[i], &arena, &got)) fail_msg("%s was taken", texts[i]);
    clpad_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_record_round_trips),
                                       cmocka_unit_test(what_is_left_out_is_empty),
                                       cmocka_unit_test(misfits_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
