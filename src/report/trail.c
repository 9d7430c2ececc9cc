#include "report/trail.h"

#include <inttypes.h>
#include <string.h>

const clpad_schema clpad_frame_schema = CLPAD_SCHEMA(
    clpad_frame, CLPAD_OPTIONAL_TEXT(clpad_frame, function), CLPAD_OPTIONAL_TEXT(clpad_frame, file),
    CLPAD_OPTIONAL_TEXT(clpad_frame, module), CLPAD_NUMBER(clpad_frame, line), CLPAD_NUMBER(clpad_frame, address));

/* A bad launch may have any numbers. */
static const clpad_schema axis =
    CLPAD_SCHEMA(clpad_axis, CLPAD_SIGNED_NUMBER(clpad_axis, global), CLPAD_SIGNED_NUMBER(clpad_axis, local),
                 CLPAD_SIGNED_NUMBER(clpad_axis, offset));

static const clpad_schema given = CLPAD_SCHEMA(clpad_given, CLPAD_TEXT(clpad_given, name),
                                               CLPAD_TEXT(clpad_given, value), CLPAD_TEXT(clpad_given, words));

const clpad_schema clpad_trail_schema =
    CLPAD_SCHEMA(clpad_trail, CLPAD_NUMBER(clpad_trail, launch), CLPAD_LIST_OF(clpad_trail, axes, axis_count, axis),
                 CLPAD_LIST_OF(clpad_trail, arguments, argument_count, given),
                 CLPAD_LIST_OF(clpad_trail, calls, call_count, clpad_frame_schema),
                 CLPAD_LIST_OF(clpad_trail, stack, stack_count, clpad_frame_schema),
                 CLPAD_LIST_OF(clpad_trail, creation, creation_count, clpad_frame_schema));

clpad_trail *clpad_trail_copy(const clpad_trail *trail, clpad_arena *arena) {
    json_t *packed = clpad_schema_write(&clpad_trail_schema, trail);
    clpad_trail *copy = packed ? clpad_arena_alloc(arena, 1, sizeof *copy) : NULL;
    bool whole = copy && clpad_schema_read(&clpad_trail_schema, packed, arena, copy);
    json_decref(packed);
    return whole ? copy : NULL;
}

void clpad_write_launch(clpad_text *text, const clpad_trail *trail) {
    static const char *const names[] = {"global", "local", "offset"};
    clpad_text_printf(text, "launch %" PRIu64, trail->launch);
    for (size_t which = 0; which < CLPAD_COUNT_OF(names); which++) {
        clpad_text sizes = {0};
        bool is_given = false;
        for (const clpad_axis *a = trail->axes; a && a < trail->axes + trail->axis_count; a++) {
            uint64_t size = (const uint64_t[]){a->global, a->local, a->offset}[which];
            clpad_text_printf(&sizes, "%s%" PRIu64, sizes.length ? "x" : "", size);
            is_given |= size || !which;
        }
        if (is_given) clpad_text_printf(text, ", %s %s", names[which], clpad_text_string(&sizes));
        clpad_text_free(&sizes);
    }
    for (size_t i = 0; i < trail->argument_count; i++)
        clpad_text_printf(text, "%s %s", i ? "," : ":", trail->arguments[i].words);
}

void clpad_write_frame(clpad_text *text, const clpad_frame *frame) {
    const char *module = frame->module ? basename(frame->module) : "?";
    if (frame->function) clpad_text_printf(text, "'%s'", frame->function);
    if (!frame->file)
        clpad_text_printf(text, frame->function ? " (%s+%#" PRIx64 ")" : "%s+%#" PRIx64, module, frame->address);
}

bool clpad_frame_is_own(const clpad_frame *frame) {
    const char *file = frame->file;
    return file && frame->line && *file != '<' && !clpad_starts_with(file, "/usr/") && !strstr(file, "-packages/") &&
           !strstr(file, "/lib/python");
}
