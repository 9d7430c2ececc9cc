#include "layer/host/tripwire.h"

#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static _Thread_local char this_thread;

/* A sandbox's filter may kill a process for so much as asking. */
clpad_tripwire clpad_tripwire_lay(const void *address) {
    struct perf_event_attr wanted = {.type = PERF_TYPE_BREAKPOINT,
                                     .size = sizeof wanted,
                                     .bp_type = HW_BREAKPOINT_RW,
                                     .bp_addr = (uintptr_t)address,
                                     .bp_len = HW_BREAKPOINT_LEN_1,
                                     .disabled = 1,
                                     .exclude_kernel = 1,
                                     .exclude_hv = 1};
    clpad_tripwire wire = {.thread = &this_thread};
    wire.file =
        prctl(PR_GET_SECCOMP) > 0 ? -1 : (int)syscall(SYS_perf_event_open, &wanted, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    if (wire.file >= 0 && !ioctl(wire.file, PERF_EVENT_IOC_ID, &wire.id)) return wire;
    if (wire.file >= 0) close(wire.file);
    return (clpad_tripwire){0};
}

/* The application may have closed the file, and opened another under its number. */
static bool is_intact(const clpad_tripwire *wire) {
    uint64_t id = 0;
    return wire->thread && !ioctl(wire->file, PERF_EVENT_IOC_ID, &id) && id == wire->id;
}

void clpad_tripwire_pause(const clpad_tripwire *wire, bool is_paused) {
    if (wire->thread == &this_thread && is_intact(wire))
        ioctl(wire->file, is_paused ? PERF_EVENT_IOC_DISABLE : PERF_EVENT_IOC_ENABLE, 0);
}

bool clpad_tripwire_lift(clpad_tripwire *wire) {
    uint64_t count = 0;
    if (is_intact(wire)) {
        if (read(wire->file, &count, sizeof count) != sizeof count) count = 0;
        close(wire->file);
    }
    *wire = (clpad_tripwire){0};
    return count;
}
