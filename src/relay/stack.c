/* PoCL runs a group on one thread, with every work-item's variables on that thread's stack, and a twin has more of
 * them. A loader starts those threads before it loads any layer, so the room for that is made here, for all new
 * threads. It costs address space only, and is left out where that is rationed. */
#include <fcntl.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <unistd.h>

enum { ADDED_BYTES = 128 << 20 };

static bool is_rationed(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) || limit.rlim_cur != RLIM_INFINITY;
}

static bool commits_strictly(void) {
    char mode = 0;
    int file = open("/proc/sys/vm/overcommit_memory", O_RDONLY | O_CLOEXEC);
    bool strict = file >= 0 && read(file, &mode, 1) == 1 && mode == '2';
    if (file >= 0) close(file);
    return strict;
}

__attribute__((constructor)) static void enlarge_stacks(void) {
    pthread_attr_t defaults;
    size_t bytes;
    if (sizeof(void *) < 8 || is_rationed(RLIMIT_AS) || is_rationed(RLIMIT_DATA) || commits_strictly() ||
        pthread_getattr_default_np(&defaults))
        return;
    if (!pthread_attr_getstacksize(&defaults, &bytes) && !pthread_attr_setstacksize(&defaults, bytes + ADDED_BYTES))
        pthread_setattr_default_np(&defaults);
    pthread_attr_destroy(&defaults);
}
