/* Reads a JSON object of frames (report/trail.h) that have a module and an address. Writes one that has, under the same
 * names, the list of frames at each address, innermost first. */
#include "base/files.h"
#include "report/trail.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_REQUEST = 1 << 24 };

char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status); /* NOLINT: the C++ ABI's name */

static void add_frame(json_t *list, Dwarf_Die *unit, clpad_frame frame) {
    Dwarf_Attribute attribute;
    const char *folder = unit ? dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute)) : NULL;
    char *joined =
        frame.file && *frame.file != '/' && folder && *folder == '/' ? clpad_format("%s/%s", folder, frame.file) : NULL;
    if (joined) frame.file = joined;
    char *real = frame.file && *frame.file == '/' ? realpath(frame.file, NULL) : NULL;
    char *plain = frame.function && clpad_starts_with(frame.function, "_Z")
                      ? __cxa_demangle(frame.function, NULL, NULL, NULL)
                      : NULL;
    if (real) frame.file = real;
    if (plain) frame.function = plain;
    if (frame.file) frame.module = NULL, frame.address = 0;
    json_array_append_new(list, clpad_schema_write(&clpad_frame_schema, &frame));
    free(joined);
    free(real);
    free(plain);
}

static Dwarf_Word number_of(Dwarf_Die *die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

/* Adds the functions that are inlined at the address, and leaves in `frame` the place of the outermost one's call. */
static void add_inlined(json_t *list, Dwarf_Die *unit, Dwarf_Addr address, clpad_frame *frame) {
    Dwarf_Die *innermost = NULL, *scopes = NULL;
    Dwarf_Files *files;
    int count = dwarf_getscopes(unit, address, &innermost) > 0 && !dwarf_getsrcfiles(unit, &files, NULL)
                    ? dwarf_getscopes_die(innermost, &scopes)
                    : 0;
    for (int i = 0; i < count; i++) {
        if (dwarf_tag(&scopes[i]) != DW_TAG_inlined_subroutine) continue;
        add_frame(list, unit, (clpad_frame){dwarf_diename(&scopes[i]), frame->file, .line = frame->line});
        frame->file = dwarf_filesrc(files, number_of(&scopes[i], DW_AT_call_file), NULL, NULL);
        frame->line = (unsigned)number_of(&scopes[i], DW_AT_call_line);
    }
    free(innermost);
    free(scopes);
}

/* By its ranges, as clang writes no index of addresses. */
static Dwarf_Die *find_unit(Dwfl_Module *module, Dwarf_Addr address, Dwarf_Addr *bias) {
    Dwarf_Die *unit = NULL;
    while ((unit = dwfl_module_nextcu(module, unit, bias)) && dwarf_haspc(unit, address - *bias) <= 0) continue;
    return unit;
}

/* The C library and Python's interpreter. Their lines would pass for the user's own, and take long to unpack. */
static bool is_runtime(const char *path) {
    return !fnmatch("@(libc.so*|?(lib)python[0-9]*)", basename(path), FNM_EXTMATCH);
}

static json_t *describe(Dwfl_Module *module, clpad_frame frame) {
    json_t *list = json_array();
    Dwarf_Addr bias = 0;
    Dwarf_Die *unit = is_runtime(frame.module) ? NULL : find_unit(module, frame.address, &bias);
    Dwarf_Line *line = unit ? dwarf_getsrc_die(unit, frame.address - bias) : NULL;
    int number = 0;
    if (line && !dwarf_lineno(line, &number)) {
        frame.file = dwarf_linesrc(line, NULL, NULL), frame.line = (unsigned)number;
        add_inlined(list, unit, frame.address - bias, &frame);
    }
    frame.function = dwfl_module_addrname(module, frame.address);
    add_frame(list, unit, frame);
    return list;
}

static int find_nothing(Dwfl_Module *module, void **user, const char *name, Dwarf_Addr base, const char *file,
                        const char *link, GElf_Word checksum, char **found) {
    (void)module, (void)user, (void)name, (void)base, (void)file, (void)link, (void)checksum, (void)found;
    return -1;
}

/* Each module has a session of its own, in which it lies at the addresses that its file gives. */
static Dwfl_Module *open_module(Dwfl **session, const char *path) {
    static const Dwfl_Callbacks thorough = {.find_debuginfo = dwfl_standard_find_debuginfo},
                                brief = {.find_debuginfo = find_nothing};
    const Dwfl_Callbacks *callbacks = is_runtime(path) ? &brief : &thorough;
    struct stat status;
    dwfl_end(*session);
    *session = !stat(path, &status) && S_ISREG(status.st_mode) ? dwfl_begin(callbacks) : NULL;
    Dwfl_Module *module = *session ? dwfl_report_elf(*session, path, path, -1, 0, true) : NULL;
    return module && !dwfl_report_end(*session, NULL, NULL) ? module : NULL;
}

int main(void) {
    unsetenv("DEBUGINFOD_URLS"); /* it would download whole libraries' symbols while the user waits */
    clpad_text input = {0};
    clpad_arena arena = {0};
    json_t *request =
        clpad_read_all(STDIN_FILENO, LARGEST_REQUEST, &input) ? clpad_json_load(input.data, input.length, 0) : NULL;
    json_t *reply = json_object(), *packed;
    Dwfl *session = NULL;
    Dwfl_Module *module = NULL;
    const char *name, *opened = "";
    json_object_foreach(request, name, packed) {
        clpad_frame frame = {0};
        if (!clpad_schema_read(&clpad_frame_schema, packed, &arena, &frame) || !frame.module) continue;
        if (strcmp(opened, frame.module) != 0) module = open_module(&session, opened = frame.module);
        if (module) json_object_set_new(reply, name, describe(module, frame));
    }
    bool failed = json_dumpf(reply, stdout, JSON_COMPACT) || fflush(stdout);
    dwfl_end(session);
    json_decref(request);
    json_decref(reply);
    clpad_arena_free(&arena);
    clpad_text_free(&input);
    return failed;
}
