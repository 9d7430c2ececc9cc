/* Captures: the input is in turn the index, a memory, a source and the options. */
#include "fuzz.h"

#include "base/files.h"
#include "cli/replay/folder.h"
#include "cli/replay/vetting.h"

#include <stdlib.h>
#include <string.h>

static void put_file(char *path, const uint8_t *data, size_t size) {
    REQUIRE(path && clpad_write_file(path, data, size, 0600));
    free(path);
}

static void read_as_index(const char *folder, const uint8_t *data, size_t size) {
    put_file(clpad_format("%s/" CLPAD_CAPTURE_INDEX, folder), data, size);
    clpad_capture_folder opened;
    bool is_sound = clpad_capture_open(&opened, folder);
    const clpad_capture *c = &opened.capture;
    for (size_t i = 0; is_sound && i < c->argument_count; i++) {
        const clpad_captured_argument *a = &c->arguments[i];
        REQUIRE(strcmp(a->form, "memory") != 0 ||
                (a->memory < c->memory_count && a->offset + a->bytes <= c->memories[a->memory].bytes));
    }
    clpad_arena_free(&opened.arena);
}

static void read_as_memory(const char *folder, const uint8_t *data, size_t size) {
    enum { BYTES = 256 };
    put_file(clpad_capture_memory_path(folder, 0, false), data, size);
    clpad_capture_folder opened = {.path = folder, .capture.memories = &(clpad_captured_memory){.bytes = BYTES}};
    clpad_text bytes = {0};
    if (clpad_capture_read_memory(&opened, 0, false, &bytes))
        REQUIRE(bytes.length == BYTES && !memcmp(bytes.data, data + size - BYTES, BYTES));
    clpad_text_free(&bytes);
}

static void read_as_text(const uint8_t *data, size_t size) {
    clpad_text source = {0}, kept = {0};
    clpad_text_append(&source, (const char *)data, size);
    bool is_refused = clpad_vet_source(&source, true);
    REQUIRE(is_refused || !clpad_starts_with(clpad_text_string(&source), "#include"));
    clpad_vet_options(&kept, clpad_text_string(&source), false);
    REQUIRE(!strstr(clpad_text_string(&kept), " -I") && !strpbrk(clpad_text_string(&kept), "/@"));
    clpad_text_free(&source);
    clpad_text_free(&kept);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_as_index(fuzz_folder(), data, size);
    read_as_memory(fuzz_folder(), data, size);
    read_as_text(data, size);
    return 0;
}
