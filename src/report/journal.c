/* A writer looks its record up in the tally, a lock-free hash table. If it is not there, the writer appends a line
 * first and claims a counter second, so every counter has its line; lines that racing writers repeat do no harm.
 * Where the table has no room, a line carries the amount itself. The reader joins lines and counters by key. */
#include "report/journal.h"

#include "base/files.h"
#include "base/json.h"
#include "report/document.h"
#include "report/kinds.h"
#include "report/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

enum { COUNTERS = 1 << 15, LONGEST_PROBE = 64 };

typedef struct {
    _Atomic uint64_t key;
    _Atomic int64_t count;
    atomic_uint answer; /* 1 + the finding's severity in the report, once it has been shown */
} counter;

typedef struct {
    atomic_bool joined, lost;
    atomic_uint round;
    counter counters[COUNTERS];
} tally;

/* A record, as the reader knows it. */
typedef struct account {
    struct account *next;
    uint64_t key;
    clpad_record record;
    int64_t carried; /* the sum of the amounts in its lines */
    clpad_entry *entry;
    const char *delay; /* until it has been told */
    uint64_t since;    /* when that was first seen, or 0 */
} account;

struct clpad_journal {
    char *lines_path, *tally_path;
    tally *tally;
    int reader; /* this and the rest are the creator's */
    clpad_text unread;
    clpad_arena arena;
    clpad_map index, round_names;
    account *accounts;
};

/* Blocks are allocated now, since a full disk under a mapping would kill the application. A joiner's shared lock
 * lives as long as its mapping, and so tells the creator who is left, with no descriptor held. */
static tally *map_tally(const char *path, bool create) {
    int descriptor = open(path, O_RDWR | O_CLOEXEC | (create ? O_CREAT | O_EXCL : 0), 0600);
    if (descriptor < 0) return NULL;
    int error = create ? posix_fallocate(descriptor, 0, sizeof(tally)) : 0;
    if (!create) flock(descriptor, LOCK_SH);
    void *mapped = error ? MAP_FAILED : mmap(NULL, sizeof(tally), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (!error) error = errno;
    close(descriptor);
    errno = error;
    return mapped == MAP_FAILED ? NULL : mapped;
}

static clpad_journal *open_journal(const char *folder, bool create) {
    clpad_journal *journal = calloc(1, sizeof *journal);
    if (!journal) return NULL;
    journal->reader = -1;
    journal->lines_path = clpad_format("%s/journal", folder);
    journal->tally_path = clpad_format("%s/tally", folder);
    if (journal->lines_path && journal->tally_path) journal->tally = map_tally(journal->tally_path, create);
    if (journal->tally && create) journal->reader = open(journal->lines_path, O_RDONLY | O_CREAT | O_CLOEXEC, 0600);
    if (journal->tally && (!create || journal->reader >= 0)) return journal;
    int error = errno;
    clpad_journal_close(journal);
    errno = error;
    return NULL;
}

clpad_journal *clpad_journal_create(const char *folder) { return open_journal(folder, true); }

clpad_journal *clpad_journal_join(const char *folder) {
    clpad_journal *journal = open_journal(folder, false);
    if (journal) journal->tally->joined = true;
    return journal;
}

void clpad_journal_close(clpad_journal *journal) {
    if (!journal) return;
    if (journal->tally) munmap(journal->tally, sizeof(tally));
    if (journal->reader >= 0) close(journal->reader);
    free(journal->lines_path);
    free(journal->tally_path);
    clpad_text_free(&journal->unread);
    clpad_arena_free(&journal->arena);
    clpad_map_free(&journal->index);
    clpad_map_free(&journal->round_names);
    free(journal);
}

static uint64_t record_key(clpad_record record, const clpad_finding *finding) {
    return clpad_finding_key(finding) ^ (uint64_t)record << 1;
}

static clpad_finding in_round(const clpad_journal *journal, const clpad_finding *finding) {
    clpad_finding copy = *finding;
    unsigned round = journal->tally->round;
    if (round && strcmp(copy.kind, CLPAD_KIND_KERNEL) != 0 && strcmp(copy.kind, CLPAD_KIND_TRACE) != 0)
        copy.round = round;
    return copy;
}

static counter *find_counter(tally *table, uint64_t key, bool claim) {
    for (size_t step = 0; step < LONGEST_PROBE; step++) {
        counter *slot = &table->counters[((key >> 32) + step) % COUNTERS];
        uint64_t owner = slot->key;
        if (!owner && !claim) return NULL;
        if ((!owner && atomic_compare_exchange_strong(&slot->key, &owner, key)) || owner == key) return slot;
    }
    return NULL;
}

/* One write, so that lines never mix. The leading newline ends whatever a killed writer left unfinished. */
static bool append_line(clpad_journal *journal, clpad_record record, const clpad_finding *finding, int64_t amount) {
    clpad_text line = {0};
    clpad_text_puts(&line, "\n");
    clpad_json_write(
        &line, json_pack("[iIoi]", (int)record, (json_int_t)amount, clpad_finding_pack(finding), (int)finding->round),
        JSON_COMPACT);
    int descriptor = line.failed ? -1 : open(journal->lines_path, O_WRONLY | O_APPEND | O_CLOEXEC);
    bool written = descriptor >= 0 && clpad_write_all(descriptor, line.data, line.length);
    if (descriptor >= 0 && close(descriptor)) written = false;
    clpad_text_free(&line);
    if (!written) clpad_journal_lose(journal);
    return written;
}

_Atomic int64_t *clpad_journal_add(clpad_journal *journal, clpad_record record, const clpad_finding *finding,
                                   int64_t amount) {
    clpad_finding current;
    if (record == CLPAD_RECORD_FINDING) current = in_round(journal, finding), finding = &current;
    uint64_t key = record_key(record, finding);
    counter *slot = find_counter(journal->tally, key, false);
    if (!slot && !append_line(journal, record, finding, 0)) return NULL;
    if (!slot) slot = find_counter(journal->tally, key, true);
    if (slot)
        slot->count += amount;
    else
        append_line(journal, record, finding, amount);
    return slot ? &slot->count : NULL;
}

static counter *counter_of_finding(clpad_journal *journal, const clpad_finding *finding) {
    clpad_finding current = in_round(journal, finding);
    return find_counter(journal->tally, record_key(CLPAD_RECORD_FINDING, &current), false);
}

bool clpad_journal_has(clpad_journal *journal, const clpad_finding *finding) {
    return counter_of_finding(journal, finding);
}

clpad_severity clpad_journal_await(clpad_journal *journal, const clpad_finding *finding) {
    enum { PATIENCE_MS = 60000 };
    counter *slot = counter_of_finding(journal, finding);
    for (unsigned waited = 0; slot && !slot->answer && waited < PATIENCE_MS; waited++) usleep(1000);
    if (slot) atomic_compare_exchange_strong(&slot->answer, &(unsigned){0}, 1 + finding->severity);
    return slot ? slot->answer - 1 : finding->severity;
}

void clpad_journal_answer(clpad_journal *journal) {
    for (const account *a = journal->accounts; a; a = a->next) {
        counter *slot = a->entry && a->entry->finding.count ? find_counter(journal->tally, a->key, false) : NULL;
        if (slot) slot->answer = 1 + (a->entry->suppressor ? CLPAD_NOTE : a->entry->finding.severity);
    }
}

void clpad_journal_lose(clpad_journal *journal) { journal->tally->lost = true; }

static account *find_account(clpad_journal *journal, clpad_record record, const clpad_finding *finding,
                             clpad_report *report) {
    uint64_t key = record_key(record, finding);
    account *known = clpad_map_get(&journal->index, clpad_key_of(key));
    if (known) return known;
    account *fresh = clpad_arena_alloc(&journal->arena, 1, sizeof *fresh);
    if (!fresh) return NULL;
    *fresh = (account){.next = journal->accounts, .key = key, .record = record};
    if (record <= CLPAD_RECORD_IN_FLIGHT && !(fresh->entry = clpad_report_add(report, finding))) return NULL;
    if (record == CLPAD_RECORD_DELAY)
        fresh->delay = clpad_arena_copy(&journal->arena, finding->message, strlen(finding->message));
    if (!clpad_map_put(&journal->index, clpad_key_of(key), fresh)) return NULL;
    journal->accounts = fresh;
    return fresh;
}

static bool read_line(clpad_journal *journal, const char *line, size_t length, clpad_report *report) {
    json_t *root = clpad_json_load(line, length, 0), *packed;
    int record, round = 0;
    json_int_t amount;
    clpad_arena arena = {0};
    clpad_finding finding;
    account *owner = NULL;
    if (root && !json_unpack(root, "[iIoi]", &record, &amount, &packed, &round) && record >= 0 &&
        record <= CLPAD_RECORD_DELAY && clpad_finding_unpack(packed, &arena, &finding)) {
        finding.round = (unsigned)round;
        finding.test = clpad_map_get(&journal->round_names, clpad_key_of(finding.round));
        owner = find_account(journal, (clpad_record)record, &finding, report);
    }
    if (owner) owner->carried = (int64_t)((uint64_t)owner->carried + (uint64_t)amount);
    clpad_arena_free(&arena);
    json_decref(root);
    return owner != NULL;
}

static bool read_lines(clpad_journal *journal, clpad_report *report) {
    clpad_text *unread = &journal->unread;
    if (!clpad_read_all(journal->reader, SIZE_MAX, unread)) return false;
    bool good = true;
    char *line = unread->data, *end = line + unread->length;
    for (char *stop; (stop = memchr(line, '\n', (size_t)(end - line))); line = stop + 1)
        if (stop > line && !read_line(journal, line, (size_t)(stop - line), report)) good = false;
    unread->length = (size_t)(end - line);
    memmove(unread->data, line, unread->length + 1);
    return good;
}

static uint64_t count_of(const clpad_journal *journal, const account *a) {
    counter *slot = find_counter(journal->tally, a->key, false);
    uint64_t count = (uint64_t)a->carried + (uint64_t)(slot ? slot->count : 0);
    return count > INT64_MAX ? 0 : count;
}

const char *clpad_journal_next_delay(clpad_journal *journal, uint64_t now, uint64_t patience) {
    for (account *a = journal->accounts; a; a = a->next) {
        const char *delay = a->delay;
        a->since = !delay || !count_of(journal, a) ? 0 : a->since ? a->since : now;
        if (!a->since || now - a->since < patience) continue;
        a->delay = NULL;
        return delay;
    }
    return NULL;
}

/* A kernel's checked launches may be in three accounts, whose keys differ only by their record. */
static bool is_first_of_kernel(const clpad_journal *journal, const account *a) {
    static const clpad_record ways[] = {CLPAD_RECORD_CHECKED, CLPAD_RECORD_PROVED, CLPAD_RECORD_REUSED};
    for (size_t i = 0; i < CLPAD_COUNT_OF(ways); i++) {
        if (a->record == ways[i]) return true;
        const account *other =
            clpad_map_get(&journal->index, clpad_key_of(a->key ^ (uint64_t)(a->record ^ ways[i]) << 1));
        if (other && count_of(journal, other)) return false;
    }
    return false;
}

bool clpad_journal_collect(clpad_journal *journal, bool last, clpad_report *report, clpad_launch_counts *launches) {
    if (!read_lines(journal, report) || (last && journal->unread.length)) clpad_journal_lose(journal);
    *launches = (clpad_launch_counts){0};
    for (const account *a = journal->accounts; a; a = a->next) {
        uint64_t count = a->record == CLPAD_RECORD_IN_FLIGHT && !last ? 0 : count_of(journal, a);
        if (a->entry) a->entry->finding.count = count;
        if (a->entry && !strcmp(a->entry->finding.kind, CLPAD_KIND_UNCHECKED)) launches->unchecked += count;
        if (a->record == CLPAD_RECORD_SKIPPED) launches->skipped += count;
        if (a->record == CLPAD_RECORD_REFUSED) launches->refused += count;
        if (a->record == CLPAD_RECORD_PROVED) launches->proved += count;
        if (a->record == CLPAD_RECORD_REUSED) launches->reused += count;
        if (a->record == CLPAD_RECORD_CHECKED) launches->checked += count;
        launches->kernels += count && is_first_of_kernel(journal, a);
    }
    launches->checked += launches->proved + launches->reused;
    return !journal->tally->lost;
}

void clpad_journal_begin_round(clpad_journal *journal, const char *name) {
    unsigned round = ++journal->tally->round;
    if (!*name) return;
    char *copy = clpad_arena_copy(&journal->arena, name, strlen(name));
    if (!copy || !clpad_map_put(&journal->round_names, clpad_key_of(round), copy)) clpad_journal_lose(journal);
}

uint64_t clpad_journal_in_flight(const clpad_journal *journal) {
    uint64_t count = 0;
    for (const account *a = journal->accounts; a; a = a->next)
        if (a->record == CLPAD_RECORD_IN_FLIGHT) count += count_of(journal, a);
    return count;
}

bool clpad_journal_was_joined(const clpad_journal *journal) { return journal->tally->joined; }

bool clpad_journal_in_use(const clpad_journal *journal) {
    int descriptor = open(journal->tally_path, O_RDWR | O_CLOEXEC);
    if (descriptor < 0) return false;
    bool held = flock(descriptor, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK;
    close(descriptor);
    return held;
}
