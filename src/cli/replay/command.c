/* `clpad replay`: runs the player under the checks, and says what has become of the captured faults. */
#include "cli/commands.h"
#include "cli/complain.h"
#include "cli/replay/folder.h"
#include "cli/run.h"
#include "protocol/checks.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

typedef struct {
    clpad_capture_folder folder;
    bool has_same_checks;
} replay;

static void print_help(void) {
    puts("usage: clpad replay [OPTION...] CAPTURE\n"
         "Runs a launch that 'clpad run --capture' has saved. Says whether its fault is gone, and\n"
         "which results have changed. The checks are the capture's unless others are given.\n");
    clpad_command_line_print(CLPAD_FOR_REPLAY);
    puts("\nExits with the error code after an error, and with 125 if the launch could not be checked.");
}

/* A capture cannot turn off the check that keeps its kernel inside its memory. */
static void adopt_settings(replay *r, clpad_command_line *options) {
    const clpad_capture *c = &r->folder.capture;
    unsigned captured = 0;
    for (size_t i = 0; i < c->check_count; i++)
        for (size_t id = 0; id < CLPAD_CHECK_COUNT; id++)
            if (clpad_check_name(id) && !strcmp(clpad_check_name(id), c->checks[i].name)) captured |= 1u << id;
    if (!options->has_checks) clpad_command_line_choose(options, captured | 1u << CLPAD_CHECK_memory);
    if (!options->lockstep) options->lockstep = c->lockstep;
    r->has_same_checks = !(captured & ~(options->chosen_checks & ~options->skipped_checks));
    options->is_replay = true;
}

static bool is_captured(const clpad_capture *c, const char *kind) {
    size_t i = 0;
    while (i < c->finding_count && strcmp(c->findings[i].kind, kind) != 0) i++;
    return i < c->finding_count;
}

static bool judge(void *user, clpad_outputs *outputs, int status) {
    const replay *r = user;
    const clpad_report *report = &outputs->report;
    if (status || !report->launches->checked)
        return clpad_outputs_remark(outputs,
                                    "the launch was not replayed with checks, so its fault may still be there"),
               false;
    bool is_same = false, is_other = false;
    for (const clpad_entry *entry = report->first; entry; entry = entry->next)
        if (entry->finding.count && entry->finding.severity != CLPAD_NOTE)
            *(is_captured(&r->folder.capture, entry->finding.kind) ? &is_same : &is_other) = true;
    clpad_outputs_remark(outputs, is_same               ? "the captured fault is still there"
                                  : !r->has_same_checks ? "with these checks, the captured fault may not show"
                                  : is_other            ? "the captured fault is gone, but there is another"
                                                        : "the captured fault is gone");
    return true;
}

static bool name_player(clpad_command_line *options, const char *folder) {
    clpad_arena *arena = &options->arena;
    char *words[] = {
        clpad_arena_take(arena, realpath("/proc/self/exe", NULL)),
        CLPAD_PLAYER,
        (char *)folder,
        clpad_arena_take(arena, clpad_format("%" PRIu64, options->device == UINT64_MAX ? 0 : options->device)),
        options->source ? "own" : "captured",
        options->source ? (char *)options->source : clpad_arena_take(arena, clpad_capture_source_path(folder, 0)),
        NULL};
    char **copy = clpad_arena_alloc(arena, 1, sizeof words);
    if (!copy || !words[0] || !words[3] || !words[5]) return clpad_complain("out of memory");
    options->operands = memcpy(copy, words, sizeof words);
    return true;
}

/* So that damage is named by itself, and before any report is touched. */
static bool has_all_files(const clpad_capture_folder *folder) {
    const clpad_capture *c = &folder->capture;
    bool good = true;
    for (size_t i = 0; good && i < c->unit_count + 2 * c->memory_count; i++) {
        clpad_text bytes = {0};
        size_t memory = (i - c->unit_count) / 2;
        bool after = (i - c->unit_count) % 2;
        good = i < c->unit_count ? clpad_capture_read_source(folder, i, &bytes)
                                 : (after && !c->memories[memory].was_changed) ||
                                       clpad_capture_read_memory(folder, memory, after, &bytes);
        clpad_text_free(&bytes);
    }
    return good;
}

static bool prepare(replay *r, clpad_command_line *options) {
    const char *folder = options->operands[0];
    if (!folder || options->operands[1])
        return clpad_complain(
            "replay needs one capture, as in 'clpad replay captures/blur'; see 'clpad replay --help'");
    if (!clpad_capture_open(&r->folder, folder) || !has_all_files(&r->folder)) return false;
    adopt_settings(r, options);
    return name_player(options, folder);
}

int clpad_replay_command(int argc, char **argv) {
    replay r = {0};
    clpad_command_line options;
    bool parsed = clpad_command_line_parse(&options, CLPAD_FOR_REPLAY, argc, argv), helps = parsed && options.help;
    bool is_ready = parsed && !helps && prepare(&r, &options);
    if (helps) print_help();
    int status = is_ready ? clpad_run(&options, judge, &r) : helps ? 0 : CLPAD_EXIT_FAILURE;
    if (!is_ready) clpad_command_line_free(&options);
    clpad_arena_free(&r.folder.arena);
    return status;
}
