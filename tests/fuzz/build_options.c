/* The options that an application passes to clBuildProgram. */
#include "fuzz.h"

#include "frontend/source/options.h"

#include <stdlib.h>
#include <string.h>

static void check(program *p, const char *text) {
    build_options options = read_options(p, text);
    for (size_t i = 0; i < options.directives.count; i++) {
        const char *directive = options.directives.at[i];
        REQUIRE(clpad_starts_with(directive, "#define ") || clpad_starts_with(directive, "#undef "));
    }
    for (size_t i = 0; i < options.include_folders.count; i++)
        REQUIRE(strlen(options.include_folders.at[i]) < strlen(text));
    for (size_t i = 0; i < options.forced_includes.count; i++)
        REQUIRE(strlen(options.forced_includes.at[i]) < strlen(text));
    REQUIRE(!options.standard || strlen(options.standard) < strlen(text));
    REQUIRE(clpad_starts_with(options.rest, "-w"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static program p;
    char *text = fuzz_string(data, size);
    p = (program){0};
    if (!setjmp(p.work.escape)) check(&p, text);
    REQUIRE(!p.work.refusal);
    clpad_arena_free(&p.work.arena);
    free(text);
    return 0;
}
