/* Finds the loader that the dynamic linker would have given this process, had the relay not taken its name: the one
 * that the first program or library to need a loader finds on its own search path, or else the default one. */
#include "relay/find.h"

#include "protocol/session.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FAMILY "libOpenCL"

typedef struct {
    char user[PATH_MAX]; /* empty for the program itself */
    char name[NAME_MAX + 1];
} need;

static const void *at_address(ElfW(Addr) address) {
    return (const void *)address; // NOLINT(performance-no-int-to-ptr): ELF gives addresses as numbers
}

static const char *needed_loader(const ElfW(Dyn) * entries, ElfW(Addr) base) {
    ElfW(Addr) strings = 0;
    for (const ElfW(Dyn) *entry = entries; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_STRTAB) strings = entry->d_un.d_ptr;
    if (strings < base) strings += base; /* A read-only section is not relocated. */
    for (const ElfW(Dyn) *entry = entries; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag != DT_NEEDED) continue;
        const char *name = at_address(strings + entry->d_un.d_val);
        /* A wheel's copy has a hash in its name: libOpenCL-1a2b3c4d.so.1.0.0. */
        if (!strncmp(name, FAMILY ".", strlen(FAMILY ".")) || !strncmp(name, FAMILY "-", strlen(FAMILY "-")))
            return name;
    }
    return NULL;
}

static int find_need(struct dl_phdr_info *object, size_t size, void *data) {
    (void)size;
    need *found = data;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++) {
        if (part->p_type != PT_DYNAMIC) continue;
        const char *name = needed_loader(at_address(object->dlpi_addr + part->p_vaddr), object->dlpi_addr);
        if (!name) break;
        snprintf(found->user, sizeof found->user, "%s", object->dlpi_name);
        snprintf(found->name, sizeof found->name, "%s", name);
        return 1;
    }
    return 0;
}

/* NULL for a relay, of this installation or another. */
static void *open_real(const char *name, int flags) {
    void *library = name && *name ? dlopen(name, RTLD_LAZY | flags) : NULL;
    if (!library || (dlsym(library, "clGetPlatformIDs") && !dlsym(library, CLPAD_RELAY_MARK))) return library;
    dlclose(library);
    return NULL;
}

static bool is_system_folder(const char *folder) {
    if (!strncmp(folder, "/usr", strlen("/usr"))) folder += strlen("/usr");
    return !strcmp(folder, "/lib") || !strcmp(folder, "/lib64") || !strcmp(folder, "/lib/" CLPAD_MULTIARCH);
}

/* RPATH, LD_LIBRARY_PATH and RUNPATH, and then the system's folders. NULL on failure; otherwise free it. */
static Dl_serinfo *search_path_of(const char *user) {
    void *library = dlopen(*user ? user : NULL, RTLD_LAZY | RTLD_NOLOAD);
    if (!library) return NULL;
    Dl_serinfo size, *path = dlinfo(library, RTLD_DI_SERINFOSIZE, &size) ? NULL : malloc(size.dls_size + sizeof size);
    if (path) *path = size;
    if (path && dlinfo(library, RTLD_DI_SERINFO, path)) path->dls_cnt = 0;
    dlclose(library);
    return path;
}

static void *search(const need *n) {
    Dl_serinfo *path = search_path_of(n->user);
    if (!path) return NULL;
    /* The linker's cache comes before the system's folders, and the default loader is what those two gave. */
    const Dl_serpath *folders = path->dls_serpath;
    unsigned count = path->dls_cnt;
    while (count && is_system_folder(folders[count - 1].dls_name)) count--;
    void *library = NULL;
    char file[PATH_MAX];
    for (unsigned i = 0; i < count && !library; i++)
        if (snprintf(file, sizeof file, "%s/%s", folders[i].dls_name, n->name) < (int)sizeof file)
            library = open_real(file, 0);
    free(path);
    return library;
}

void *clpad_relay_open_loader(void) {
    void *library = open_real(secure_getenv("CLPAD_LOADER"), 0);
    need n = {"", FAMILY ".so.1"};
    if (!library && dl_iterate_phdr(find_need, &n)) library = open_real(n.name, RTLD_NOLOAD);
    if (!library) library = search(&n);
    return library ? library : open_real(secure_getenv(CLPAD_DEFAULT_LOADER_VARIABLE), 0);
}
