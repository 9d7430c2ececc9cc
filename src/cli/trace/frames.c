#include "cli/trace/frames.h"

#include "base/hash.h"
#include "cli/frontend.h"

#include <stdlib.h>
#include <string.h>

enum { PATIENCE_SECONDS = 20 };

static const char *name_of(const clpad_frame *frame, char name[CLPAD_KEY_NAME_SIZE]) {
    clpad_key key = {frame->address, 0};
    clpad_key_add_string(&key, frame->module ? frame->module : "");
    clpad_key_name(key, name);
    return name;
}

/* Whatever gets no answer is not asked about again. */
static void learn(clpad_symbolizer *s, json_t *wanted) {
    char *path = clpad_private_path("clpad-symbols");
    json_t *answers = path ? clpad_frontend_ask(&(clpad_frontend){path, PATIENCE_SECONDS, {-1, -1}}, wanted) : NULL,
           *frame;
    const char *name;
    json_object_foreach(wanted, name, frame) {
        json_t *answer = json_object_get(answers, name);
        json_object_set_new(s->known, name, json_array_size(answer) ? json_incref(answer) : json_pack("[O]", frame));
    }
    json_decref(answers);
    free(path);
}

clpad_frame *clpad_symbolize(clpad_symbolizer *s, const clpad_frame *frames, size_t *count, clpad_arena *arena) {
    char name[CLPAD_KEY_NAME_SIZE];
    if (!s->known) s->known = json_object();
    json_t *wanted = json_object();
    for (size_t i = 0; i < *count; i++)
        if (frames[i].module && !json_object_get(s->known, name_of(&frames[i], name)))
            json_object_set_new(wanted, name, clpad_schema_write(&clpad_frame_schema, &frames[i]));
    if (json_object_size(wanted)) learn(s, wanted);
    json_decref(wanted);

    size_t most = *count, filled = 0;
    for (size_t i = 0; i < *count; i++) most += json_array_size(json_object_get(s->known, name_of(&frames[i], name)));
    clpad_frame *named = clpad_arena_alloc(arena, most + 1, sizeof *named);
    if (!named) return NULL;
    for (size_t i = 0; i < *count; i++) {
        const json_t *found = json_object_get(s->known, name_of(&frames[i], name));
        if (!found) named[filled++] = frames[i];
        for (size_t k = 0; k < json_array_size(found); k++)
            if (!clpad_schema_read(&clpad_frame_schema, json_array_get(found, k), arena, &named[filled++])) return NULL;
        if (found && named[filled - 1].function && !strcmp(named[filled - 1].function, "main")) break;
    }
    *count = filled;
    return named;
}

void clpad_symbolizer_free(clpad_symbolizer *s) { json_decref(s->known); }
