/* An upload's bytes are hashed when it is enqueued and again when it is over. A download's first byte has a tripwire.
 */
#include "layer/host/transfers.h"

#include "layer/host/lock.h"
#include "layer/host/tripwire.h"
#include "layer/host/words.h"
#include "layer/state/memory.h"
#include "layer/tell.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    MOST_TRANSFERS = 512,
    MOST_WIRES = 2,       /* of four registers; a debugger wants some */
    WIRES_OF_A_SIZE = 16, /* since each costs several system calls */
    SIZE_CLASSES = 61,
};

typedef struct {
    clpad_moment *moment;
    const char *first; /* the byte at `bytes.start` */
    clpad_bytes bytes;
    clpad_key hash;
    clpad_tripwire wire;
    cl_command_type type;
    bool is_download;
} transfer;

static transfer transfers[MOST_TRANSFERS];
static atomic_size_t count, wire_count;
static clpad_span unlisted; /* holds the targets of all downloads for which there was no room */

static bool overlap(clpad_span a, clpad_span b) { return a.begin < b.end && b.begin < a.end; }

/* Through the system, which refuses memory that has gone instead of crashing. */
static bool hash(const transfer *t, clpad_key *key) {
    static char piece[1 << 16];
    static struct iovec runs[256];
    *key = (clpad_key){0};
    pid_t self = getpid();
    for (clpad_span run = clpad_bytes_next(&t->bytes, 0); run.end;) {
        size_t used = 0, filled = 0;
        for (; run.end && used < CLPAD_COUNT_OF(runs) && filled < sizeof piece; used++) {
            size_t length = run.end - run.begin < sizeof piece - filled ? run.end - run.begin : sizeof piece - filled;
            runs[used] = (struct iovec){(char *)t->first + (run.begin - t->bytes.start), length};
            filled += length;
            run = clpad_bytes_next(&t->bytes, run.begin + length);
        }
        if (process_vm_readv(self, &(struct iovec){piece, filled}, 1, runs, used, 0) != (ssize_t)filled) return false;
        clpad_key_add(key, piece, filled);
    }
    return true;
}

static uint64_t size_of(const transfer *t) { return t->bytes.width * t->bytes.rows * t->bytes.slices; }

static void report(const transfer *t, clpad_severity severity, const char *before, const char *after, const char *fix) {
    char *message = clpad_format("%s a non-blocking %s of %" PRIu64 " bytes%s", before, clpad_command_name(t->type),
                                 size_of(t), after);
    char *site = clpad_format("%s %u", before, t->type);
    if (!clpad_host_has_given_up)
        clpad_tell(
            &(clpad_finding){.kind = "api-misuse",
                             .severity = clpad_order_is_in_doubt ? CLPAD_WARNING : severity,
                             .message = message,
                             .site = site,
                             .fix = fix,
                             .fields = {{"call", clpad_command_name(t->type), 0}, {"bytes", NULL, (int64_t)size_of(t)}},
                             .field_count = 2});
    free(message);
    free(site);
}

static bool is_used_by(const void *record, void *span) {
    const clpad_memory_record *m = record;
    return m->host && overlap((clpad_span){(uintptr_t)m->host, (uintptr_t)m->host + m->size}, *(clpad_span *)span);
}

/* A kernel can change the host's memory through a buffer that uses it. */
static void judge_upload(const transfer *t) {
    clpad_key now;
    clpad_span hull = clpad_bytes_hull(&t->bytes);
    bool is_there = hash(t, &now);
    if ((is_there && clpad_key_equal(now, t->hash)) || clpad_visit_records(CLPAD_MEMORY, is_used_by, &hull)) return;
    report(t, CLPAD_ERROR, is_there ? "the host changed the source of" : "the host freed the source of",
           " before waiting for it", "wait for its event before the memory is changed or freed, or make it blocking");
}

/* Only a warning, since a library's vector code may read a little past the object next door. */
static void judge_download(transfer *t) {
    wire_count -= t->wire.thread != NULL;
    if (clpad_tripwire_lift(&t->wire))
        report(t, CLPAD_WARNING, "the host used the target of", " before waiting for it",
               "wait for its event before the memory is used, or make it blocking");
}

static void judge_those(bool (*is_due)(const transfer *t, clpad_span span), clpad_span span) {
    size_t kept = 0;
    for (transfer *t = transfers, *end = t + count; t < end; t++) {
        if (!is_due(t, span)) {
            if (t != &transfers[kept]) transfers[kept] = *t;
            kept++;
            continue;
        }
        if (t->is_download)
            judge_download(t);
        else
            judge_upload(t);
        clpad_moment_release(t->moment);
    }
    count = kept;
}

static bool is_over(const transfer *t, clpad_span unused) {
    (void)unused;
    return t->moment->is_settled && clpad_clock_standing(clpad_order_known(), t->moment->stamp) != CLPAD_UNORDERED;
}

void clpad_transfers_retire(void) { judge_those(is_over, (clpad_span){0}); }

static bool is_upload_from(const transfer *t, clpad_span span) {
    return !t->is_download && overlap(clpad_bytes_hull(&t->bytes), span);
}

void clpad_transfers_yield(clpad_span span) {
    if (!count) return;
    clpad_host_lock();
    judge_those(is_upload_from, span);
    clpad_host_unlock();
}

static void lay_wire(transfer *t) {
    static unsigned char laid[SIZE_CLASSES];
    unsigned char *of_its_size = &laid[size_of(t) % SIZE_CLASSES];
    if (wire_count == MOST_WIRES || *of_its_size == WIRES_OF_A_SIZE) return;
    ++*of_its_size;
    t->wire = clpad_tripwire_lay(t->first);
    wire_count += t->wire.thread != NULL;
}

static void leave_out(const transfer *t) {
    clpad_span hull = clpad_bytes_hull(&t->bytes);
    if (t->is_download && (!unlisted.end || hull.begin < unlisted.begin)) unlisted.begin = hull.begin;
    if (t->is_download && hull.end > unlisted.end) unlisted.end = hull.end;
    clpad_tell_gap("api-misuse", "more than 512 non-blocking transfers were pending at once");
}

/* A transfer that repeats another takes its place, and keeps its hash or its wire. */
void clpad_transfers_add(clpad_moment *moment, cl_command_type type, const void *base, const clpad_bytes *bytes,
                         bool is_download) {
    if (!bytes->width) return;
    transfer own = {.moment = moment,
                    .first = (const char *)base + (bytes->start - (uintptr_t)base),
                    .bytes = *bytes,
                    .type = type,
                    .is_download = is_download};
    clpad_span hull = clpad_bytes_hull(bytes);
    bool is_changing = overlap(hull, unlisted);
    for (transfer *t = transfers; t < transfers + count; t++) {
        if (!overlap(hull, clpad_bytes_hull(&t->bytes))) continue;
        is_changing |= t->is_download;
        if (t->is_download != is_download || !clpad_bytes_cover(&t->bytes, bytes) ||
            !clpad_bytes_cover(bytes, &t->bytes))
            continue;
        clpad_moment_release(t->moment);
        t->moment = clpad_moment_retain(moment);
        return;
    }
    if (!is_download && is_changing) return;
    if (count == MOST_TRANSFERS) {
        leave_out(&own);
    } else if (is_download || hash(&own, &own.hash)) {
        if (is_download) lay_wire(&own);
        clpad_moment_retain(moment);
        transfers[count++] = own;
    } else {
        clpad_tell_gap("api-misuse", "the system does not let clpad read the source of an upload");
    }
}

void clpad_transfers_pause(bool is_paused) {
    if (!wire_count) return;
    clpad_host_lock();
    for (size_t i = 0; i < count; i++) clpad_tripwire_pause(&transfers[i].wire, is_paused);
    clpad_host_unlock();
}

void clpad_transfers_conclude(void) {
    for (const transfer *t = transfers; t < transfers + count; t++)
        if (t->is_download)
            report(t, CLPAD_WARNING, "the application never waited for", "",
                   "wait for its event, or call clFinish, before the result is used; or make it blocking");
}
