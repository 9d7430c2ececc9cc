/* A driver may look for an include in the working folder as if the source lay there, before the -I folders, or after
 * them. To find out, it compiles two includes that it can find both ways, and that name a kernel for the way that it
 * took.
 *
 * Nothing may be written into the working folder. So their paths start with "../ITS_NAME/", which leads nowhere from
 * where a driver keeps its source; climb to the root; and go down into a temporary folder. The -I folder has a
 * neighbour of that name, and lies just deep enough that the climb ends short of the root. */
#include "cl/compiler/includes.h"

#include "base/cache.h"
#include "base/files.h"
#include "base/json.h"
#include "cl/probe.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CACHE_SECTION "macros"

static bool write_headers(const char *root, const char *folder, const char *way) {
    static const char *const forms[] = {"quoted", "angled"};
    char *parent = clpad_format("%s%s", root, folder);
    bool written = parent && clpad_make_folders(parent);
    for (size_t i = 0; i < CLPAD_COUNT_OF(forms) && written; i++) {
        char *path = clpad_format("%s/%s.h", parent, forms[i]);
        char *text = clpad_format("__kernel void " CLPAD_PROBE_PREFIX "%s_%s(int n) {}\n", forms[i], way);
        written = path && text && clpad_write_file(path, text, strlen(text), 0600);
        free(path);
        free(text);
    }
    free(parent);
    return written;
}

static char *kernels_built(const clpad_compiler *target, const char *source, const char *options) {
    cl_program program = clCreateProgramWithSource(target->context, 1, &source, NULL, NULL);
    bool built = program && !clBuildProgram(program, 1, &target->device, options, NULL, NULL);
    char *names = built ? clpad_program_kernel_names(program) : NULL;
    if (program) clReleaseProgram(program);
    return names;
}

/* `folder` is new, and has a path that needs no quotes. */
static char *probe_in(const clpad_compiler *target, const char *working, const char *folder) {
    const char *name = strrchr(working, '/') + 1;
    clpad_text climb = {0}, deep = {0};
    clpad_text_printf(&climb, "../%s", *name ? name : "proc");
    clpad_text_puts(&deep, folder);
    for (const char *c = working; *c; c++)
        if (*c == '/') clpad_text_puts(&climb, "/.."), clpad_text_puts(&deep, c + 1 == name ? "" : "/_");
    char *sibling = clpad_format("%s/%s", clpad_text_string(&deep), *name ? name : "proc");
    char *searched = clpad_format("%s/_", clpad_text_string(&deep)),
         *options = clpad_format("-w -I %s", searched ? searched : "");
    char *path = clpad_format("%s%s", clpad_text_string(&climb), folder);
    char *source = path ? clpad_format("#include \"%s/quoted.h\"\n#include <%s/angled.h>\n", path, path) : NULL;
    bool ready = sibling && searched && options && source && !climb.failed && !deep.failed &&
                 !strpbrk(name, "\">\n\\") && clpad_make_folders(sibling) && clpad_make_folders(searched) &&
                 write_headers("", folder, "here") && write_headers(folder, folder, "there") && !access(path, R_OK);
    char *names = ready ? kernels_built(target, source, options) : NULL;
    char *const used[] = {sibling, searched, options, path, source};
    for (size_t i = 0; i < CLPAD_COUNT_OF(used); i++) free(used[i]);
    clpad_text_free(&climb);
    clpad_text_free(&deep);
    return names;
}

static char *probe(const clpad_compiler *target) {
    char *working = getcwd(NULL, 0), *folder = clpad_make_temporary_folder("clpad-probe");
    char *names = working && *working == '/' && folder ? probe_in(target, working, folder) : NULL;
    if (folder) clpad_remove_tree(folder);
    free(folder);
    free(working);
    return names;
}

bool clpad_settle_includes(const clpad_compiler *target, json_t *unit) {
    const char *options = json_string_value(json_object_get(unit, "options"));
    if (!options || !strstr(options, "-I")) return true;
    clpad_key key = {0};
    clpad_key_add_device(&key, target->device);
    clpad_key_add_string(&key, "includes");
    clpad_text cached = {0};
    char *names = clpad_cache_get(CACHE_SECTION, key, &cached) ? clpad_text_take(&cached) : NULL;
    if (!names && (names = probe(target))) clpad_cache_put(CACHE_SECTION, key, names, strlen(names));
    bool known =
        names && !json_object_set_new(unit, "working_folder",
                                      json_pack("{sbsb}", "beside_source", strstr(names, "quoted_here") != NULL,
                                                "first", strstr(names, "angled_here") != NULL));
    free(names);
    return known;
}
