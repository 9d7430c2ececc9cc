/* The comment that opens a file from clpad compile. If it is accepted, each array has a size or a reason why not. */
#include "fuzz.h"

#include "library/plan/layout.h"
#include "library/plan/manifest.h"

#include <stdlib.h>

static void size_arrays(const clpad_manifest *manifest, uint64_t input) {
    static const clpad_ndrange range = {1, {0, 0, 0}, {256, 1, 1}, {64, 1, 1}};
    clpad_value *values = calloc(manifest->definition_count + 1, sizeof *values);
    REQUIRE(values);
    for (size_t i = 0; i < manifest->definition_count; i++) {
        const clpad_definition *definition = &manifest->definitions[i];
        if (definition->formula) continue;
        REQUIRE(definition->parameter < manifest->parameter_count);
        values[i] = clpad_value_of(definition->type, input);
    }
    uint64_t counts[CLPAD_MOST_ARRAYS];
    clpad_text trouble = {0};
    bool is_sized = !clpad_manifest_size(manifest, &range, &(clpad_outside){0}, values, counts, &trouble);
    REQUIRE(is_sized == !trouble.length);
    for (size_t i = 0; i < manifest->array_count; i++) {
        const clpad_sized_array *array = &manifest->arrays[i];
        REQUIRE(clpad_is_name(array->name) && array->beside <= i && array->element_size && array->alignment);
        REQUIRE(!is_sized || (counts[i] <= UINT64_MAX / array->element_size && (counts[i] || manifest->allows_empty)));
    }
    clpad_text_free(&trouble);
    free(values);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *source = fuzz_string(data, size);
    clpad_arena arena = {0};
    clpad_text trouble = {0};
    clpad_manifest manifest;
    clpad_manifest_status status = clpad_manifest_read(source, "k", &arena, &manifest, &trouble);
    REQUIRE((status == CLPAD_MANIFEST_READ) == !trouble.length);
    if (status == CLPAD_MANIFEST_READ) {
        size_arrays(&manifest, 3);
        size_arrays(&manifest, 0);
        size_arrays(&manifest, INT64_MAX);
    }
    clpad_text_free(&trouble);
    clpad_arena_free(&arena);
    free(source);
    return 0;
}
