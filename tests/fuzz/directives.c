/* The scanner that finds which macros a source tests, and where it renumbers its lines. */
#include "fuzz.h"

#include "frontend/source/macros.h"

#include <ctype.h>

static void check(program *p, const char *text, size_t size) {
    unsigned previous = 0;
    macro_uses uses = {0};
    line_directives lines = scan_directives(p, text, size, &uses);
    for (size_t i = 0; i < lines.count; i++) {
        REQUIRE(lines.at[i].begin >= previous && lines.at[i].end <= size && text[lines.at[i].begin] == '#');
        previous = lines.at[i].end;
    }

    /* These names are pasted into a probe kernel, so each must be an identifier. */
    assume_undefined(p, &(unit){0}, &uses);
    const char *name;
    json_t *value;
    json_object_foreach(p->assumed, name, value) {
        REQUIRE(*name && !isdigit((unsigned char)*name));
        for (const char *c = name; *c; c++) REQUIRE(isalnum((unsigned char)*c) || *c == '_');
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static program p;
    p = (program){.assumed = json_object()};
    if (!setjmp(p.work.escape)) check(&p, (const char *)data, size);
    REQUIRE(!p.work.refusal);
    json_decref(p.assumed);
    clpad_arena_free(&p.work.arena);
    return 0;
}
