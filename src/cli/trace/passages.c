/* A line is known by the passage around it: the longest run of lines that a file has too. Lines are compared by their
 * gist, which leaves out all that quoting may change, and blank ones are passed over. A few lines may be common to
 * many kernels, so a short passage counts only if it is most of either text, or in a file that made the launch. */
#include "cli/trace/passages.h"

#include "base/files.h"
#include "base/hash.h"
#include "protocol/capture.h"

#include <fnmatch.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ENTRIES = 20000, LARGEST_BOOK = 4 << 20, MOST_BYTES = 64 << 20, LARGEST_SOURCE = 1 << 28 };
enum { FEWEST_LETTERS = 24, SHORT_PASSAGE = 3, LONG_PASSAGE = 10 };

#define CODE "*.@(cl|clh|clcpp|ocl|opencl|[ch]?(pp|xx)|cc|hh|cu|cuh|in?(c|l)|py?(x)|mako|rs|go|jl|java|cs|f90|F90)"

typedef struct {
    const char *gist;
    unsigned number;
    bool has_quote; /* so that a string may begin or end in it */
} line;

typedef struct clpad_book {
    struct clpad_book *next;
    const char *path;
    line *lines;
    size_t count;
    bool is_caller;
} book;

bool clpad_is_saved_source(const char *file) {
    return file && !fnmatch("source-+([0-9a-f]).cl", basename(file), FNM_EXTMATCH);
}

/* In place. Returns the start of the next line. */
static char *take_gist(char *at, line *taken) {
    char *end = at + strcspn(at, "\r\n"), *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0'), *to = at;
    taken->gist = at, taken->has_quote = false;
    for (bool is_escaped = false; at < end; at++) {
        char c = *at;
        taken->has_quote |= c == '"' || c == '\'';
        if (!strchr(" \t\"'\\", c) && !(is_escaped && (c == 'n' || c == 't'))) *to++ = c;
        is_escaped = c == '\\';
    }
    *to = '\0';
    return next;
}

static void read_book(clpad_shelf *shelf, book *b, size_t limit) {
    clpad_text file = {0};
    bool is_read = clpad_read_plain_file(b->path, limit, &file);
    char *at = is_read ? clpad_arena_copy(&shelf->arena, file.data, file.length) : NULL;
    shelf->bytes += file.length;
    clpad_text_free(&file);
    size_t most = 1;
    for (const char *c = at; c && *c; c++) most += *c == '\n' || *c == '\r';
    if (!at || !(b->lines = clpad_arena_alloc(&shelf->arena, most, sizeof *b->lines))) return;
    if (clpad_starts_with(at, "\xEF\xBB\xBF")) at += 3;
    for (unsigned number = 1; *at; number++) {
        at = take_gist(at, &b->lines[b->count]);
        b->lines[b->count].number = number;
        b->count += *b->lines[b->count].gist != '\0';
    }
}

/* The entry for a file or folder, or NULL. */
static book *look_up(clpad_shelf *shelf, const char *path, bool *is_new) {
    char *whole = realpath(path, NULL);
    clpad_key key = {0};
    clpad_key_add_string(&key, whole ? whole : "");
    book *b = whole ? clpad_map_get(&shelf->by_path, key) : NULL;
    *is_new = whole && !b && (b = clpad_arena_alloc(&shelf->arena, 1, sizeof *b)) &&
              (b->path = clpad_arena_copy(&shelf->arena, whole, strlen(whole))) &&
              clpad_map_put(&shelf->by_path, key, b);
    free(whole);
    return b;
}

static book *shelve_file(clpad_shelf *shelf, const char *path) {
    bool is_new;
    book *b = look_up(shelf, path, &is_new);
    if (!is_new) return b;
    read_book(shelf, b, LARGEST_BOOK);
    *(shelf->last ? &shelf->last->next : &shelf->first) = b;
    return shelf->last = b;
}

void clpad_shelve_caller(clpad_shelf *shelf, const char *file) {
    book *b = shelve_file(shelf, file);
    if (b) b->is_caller = true;
}

static int by_name(const FTSENT **a, const FTSENT **b) { return strcmp((*a)->fts_name, (*b)->fts_name); }

void clpad_shelve_folder(clpad_shelf *shelf, const char *folder) {
    bool is_new;
    const book *root = look_up(shelf, folder, &is_new);
    FTS *walk = is_new ? fts_open((char *[]){(char *)root->path, NULL},
                                  FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT | FTS_XDEV, by_name)
                       : NULL;
    FTSENT *entry;
    for (size_t seen = 0; walk && seen < MOST_ENTRIES && shelf->bytes < MOST_BYTES && (entry = fts_read(walk));
         seen++) {
        if (entry->fts_level &&
            (entry->fts_name[0] == '.' || (entry->fts_info == FTS_D && clpad_is_capture(entry->fts_path))))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP &&
                 !fnmatch(CODE, entry->fts_name, FNM_EXTMATCH) && !clpad_is_saved_source(entry->fts_name))
            shelve_file(shelf, entry->fts_path);
    }
    if (walk) fts_close(walk);
}

void clpad_shelf_free(clpad_shelf *shelf) {
    clpad_map_free(&shelf->by_path);
    clpad_map_free(&shelf->places);
    clpad_arena_free(&shelf->arena);
}

static bool matches(const line *own, const line *other) {
    return other->has_quote ? strstr(other->gist, own->gist) != NULL : !strcmp(other->gist, own->gist);
}

/* The letters of the passage in which line `at` of the source is line `there` of the book; 0 if it is too doubtful. */
static size_t weigh(const book *source, size_t at, const book *b, size_t there) {
    size_t before = 0, lines = 0, letters = 0;
    while (before < at && before < there && matches(&source->lines[at - before - 1], &b->lines[there - before - 1]))
        before++;
    at -= before, there -= before;
    for (; at + lines < source->count && there + lines < b->count &&
           matches(&source->lines[at + lines], &b->lines[there + lines]);
         lines++)
        letters += strlen(source->lines[at + lines].gist);
    /* PyOpenCL adds a line of its own. */
    bool is_most = lines == source->count || lines == b->count || (b->is_caller && lines + 1 == source->count),
         is_much = b->is_caller || 2 * lines >= source->count || 5 * lines >= 4 * b->count;
    return letters >= FEWEST_LETTERS && (is_most || lines >= (is_much ? SHORT_PASSAGE : LONG_PASSAGE)) ? letters : 0;
}

/* Of two equal passages in one file, neither can be told for the right one. */
static clpad_location search(const clpad_shelf *shelf, const book *source, size_t at) {
    clpad_location best = {0};
    size_t most = 0;
    for (const book *b = shelf->first; b; b = b->next)
        for (size_t there = 0; there < b->count; there++) {
            size_t letters = matches(&source->lines[at], &b->lines[there]) ? weigh(source, at, b, there) : 0;
            if (letters == most && best.file == b->path) best.file = NULL;
            if (letters > most) most = letters, best = (clpad_location){b->path, b->lines[there].number};
        }
    return best;
}

clpad_location clpad_find_passage(clpad_shelf *shelf, clpad_location place) {
    bool is_new;
    book *source = clpad_is_saved_source(place.file) ? look_up(shelf, place.file, &is_new) : NULL;
    if (!source) return (clpad_location){0};
    if (is_new) read_book(shelf, source, LARGEST_SOURCE);
    size_t at = 0;
    while (at < source->count && source->lines[at].number != place.line) at++;
    if (at == source->count) return (clpad_location){0};
    clpad_key key = clpad_key_of((uintptr_t)&source->lines[at]);
    clpad_location *known = clpad_map_get(&shelf->places, key);
    if (known) return *known;
    clpad_location found = search(shelf, source, at);
    if (found.file && (known = clpad_arena_alloc(&shelf->arena, 1, sizeof *known)))
        *known = found, clpad_map_put(&shelf->places, key, known);
    return found;
}
