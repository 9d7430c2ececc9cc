/* `clpad run`: starts the application with the layer in it, serves the layer while it runs, and reports. */
#include "cli/run.h"

#include "base/clock.h"
#include "cli/application.h"
#include "cli/asker.h"
#include "cli/children.h"
#include "cli/commands.h"
#include "cli/complain.h"
#include "cli/environment.h"
#include "cli/eviction.h"
#include "cli/folder.h"
#include "cli/keeper.h"
#include "cli/service.h"
#include "cli/trace/tracer.h"
#include "report/journal.h"
#include "report/kinds.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SHOW_EVERY_MS = 1000,
    SLOW_BUILD_MS = 5000,
    STRAGGLER_GRACE_MS = 2000,
    STRAGGLER_POLL_MS = 20,
    ANSWER_EVERY_MS = 10,
    ROUND_PATIENCE_MS = 30000,
};

typedef struct {
    clpad_command_line options;
    clpad_outputs outputs;
    clpad_application application;
    clpad_service service;
    clpad_journal *journal;
    clpad_launch_counts launches;
    clpad_inherited inherited;
    clpad_tracer tracer;
    clpad_closing *closing;
    void *user;
    uint64_t next_showing;
    bool had_findings, ends_as_application, is_asked;
} run;

static void print_help(void) {
    puts("usage: clpad run [OPTION...] [--] APP [ARG...]\n"
         "Runs APP, and reports faults in its OpenCL kernels and launches with their source lines.\n");
    clpad_command_line_print(CLPAD_FOR_RUN);
    puts("\nThe memory check covers bounds, alignment and launches. In a report's FILE, %p is\n"
         "clpad's process id and %q{VAR} is a variable, such as an MPI rank.\n\n"
         "Exits with the error code after an error, and otherwise as APP did; with 125 if clpad\n"
         "failed or saw no OpenCL call, 126 if APP cannot be run, and 127 if it is not found.");
}

static bool is_attached(const run *r) { return !r->options.operands[0]; }

/* Findings are printed now and then, not at once: a short run reads better with each count complete. But the
 * application may be waiting to hear what becomes of one. */
static void serve(run *r, int milliseconds) {
    bool is_awaited = r->options.stop_on_error || r->options.capture;
    if (is_awaited) milliseconds = ANSWER_EVERY_MS;
    struct pollfd watch[] = {{r->application.signals, POLLIN, 0},
                             {r->service.listener, POLLIN, 0},
                             {is_attached(r) && !r->is_asked ? STDIN_FILENO : -1, POLLIN, 0}};
    if (poll(watch, CLPAD_COUNT_OF(watch), milliseconds) > 0 && watch[1].revents) clpad_service_accept(&r->service);
    r->is_asked |= watch[2].revents != 0;
    uint64_t now = clpad_milliseconds();
    if (now < r->next_showing && !is_awaited) return;
    r->next_showing = now + SHOW_EVERY_MS / 2;
    clpad_journal_collect(r->journal, false, &r->outputs.report, &r->launches);
    if (r->had_findings || r->options.stop_on_error) clpad_outputs_show_new(&r->outputs);
    if (is_awaited) clpad_journal_answer(r->journal);
    clpad_totals totals = clpad_report_totals(&r->outputs.report);
    r->had_findings = totals.errors || totals.warnings || r->launches.unchecked;
    for (const char *delay; (delay = clpad_journal_next_delay(r->journal, now, SLOW_BUILD_MS));)
        clpad_outputs_remark(&r->outputs, delay);
}

/* What the application leaves running may yet use OpenCL, or may be a daemon that never ends. True if something is
 * still there when the wait is over. A child that is known to use OpenCL always gets a moment, and is never passed
 * over. */
static bool outwait_stragglers(run *r, clpad_child *child) {
    uint64_t start = clpad_milliseconds(),
             limit = WIFSIGNALED(r->application.status) ? 0 : 1000 * r->options.child_seconds;
    for (bool told = false;; serve(r, STRAGGLER_POLL_MS)) {
        clpad_application_ended(&r->application);
        bool found = clpad_children_find(&r->inherited, child);
        if (!(found && limit) && !clpad_journal_in_use(r->journal)) return false;
        uint64_t waited = clpad_milliseconds() - start;
        if (r->application.interrupted || (waited >= limit && waited >= STRAGGLER_GRACE_MS)) return true;
        if (told || waited < STRAGGLER_GRACE_MS) continue;
        char *remark = clpad_format("waiting for '%s' (process %ld), which the application left running", child->name,
                                    (long)child->pid);
        if (remark) clpad_outputs_remark(&r->outputs, remark);
        free(remark);
        told = true;
    }
}

static bool report_straggler(run *r, const clpad_child *child) {
    char *message = clpad_format(
        "the application left a process running, '%s'; its later launches are not in this report", child->name);
    bool added = message &&
                 clpad_report_add(&r->outputs.report,
                                  &(clpad_finding){.kind = CLPAD_KIND_UNCHECKED,
                                                   .severity = CLPAD_WARNING,
                                                   .message = message,
                                                   .fix = "have the application wait for it, or raise "
                                                          "--wait-for-children; if it never uses OpenCL, set that to 0",
                                                   .count = 1});
    free(message);
    return added;
}

static int conclude(run *r) {
    clpad_report *report = &r->outputs.report;
    clpad_child child = {.name = "?"};
    bool left = !is_attached(r) && outwait_stragglers(r, &child), joined = clpad_journal_was_joined(r->journal);
    bool killed = WIFSIGNALED(r->application.status);
    report->signal = killed ? WTERMSIG(r->application.status) : 0;
    if (left && !killed)
        report->failure = "a process of the application's was still running, so this report may be incomplete";
    if (!clpad_journal_collect(r->journal, true, report, &r->launches) || (left && !report_straggler(r, &child)))
        report->failure = "some findings could not be recorded; is memory or the temporary folder full?";
    if (!joined && !left)
        report->failure = "nothing was checked: the application made no OpenCL call, found no OpenCL driver, "
                          "or opens a loader of its own that ignores layers";
    if (!clpad_outputs_finish(&r->outputs) || (report->failure && (joined || !killed)) ||
        (r->closing && !r->closing(r->user, &r->outputs, r->application.status)))
        return CLPAD_EXIT_FAILURE;
    if (clpad_report_totals(report).errors && r->options.error_exitcode) return (int)r->options.error_exitcode;
    r->ends_as_application = true;
    return 0;
}

/* Waits for the round's launches, but for the `stuck` ones that an earlier round gave up on. Returns those left. */
static uint64_t end_round(run *r, uint64_t stuck) {
    for (uint64_t deadline = clpad_milliseconds() + ROUND_PATIENCE_MS;; serve(r, ANSWER_EVERY_MS)) {
        clpad_application_ended(&r->application);
        uint64_t left = clpad_journal_in_flight(r->journal);
        if (!clpad_journal_collect(r->journal, false, &r->outputs.report, &r->launches))
            r->outputs.report.failure = "some findings could not be recorded";
        if (left < clpad_journal_in_flight(r->journal)) continue;
        if (left <= stuck || clpad_milliseconds() > deadline) return left;
    }
}

static void serve_asker(run *r) {
    const clpad_entry *told = NULL;
    uint64_t stuck = 0;
    for (bool is_there = true; is_there && !r->application.interrupted;) {
        serve(r, SHOW_EVERY_MS / 4);
        clpad_application_ended(&r->application);
        if (!r->is_asked) continue;
        clpad_text name = {0};
        is_there = clpad_asker_listen(&name);
        if (is_there) {
            stuck = end_round(r, stuck);
            clpad_journal_begin_round(r->journal, clpad_text_string(&name));
            is_there = clpad_asker_answer(&r->outputs.report, told);
        }
        told = r->outputs.report.last;
        r->is_asked = false;
        clpad_text_free(&name);
    }
}

static int run_in(run *r, const char *folder) {
    char **environment = clpad_application_environment(&r->options.arena, folder);
    if (!environment) return CLPAD_EXIT_FAILURE;
    r->journal = clpad_journal_create(folder);
    if (!r->journal) {
        clpad_complain("cannot prepare '%s': %s", folder, strerror(errno));
        return CLPAD_EXIT_FAILURE;
    }
    clpad_children_adopt(&r->inherited);
    r->application.ended = is_attached(r);
    int status = !is_attached(r) ? clpad_application_start(&r->application, r->options.operands, environment)
                 : clpad_asker_greet(environment) ? 0
                                                  : CLPAD_EXIT_FAILURE;
    if (!status) {
        r->outputs.report.launches = &r->launches;
        clpad_outputs_begin(&r->outputs);
        r->next_showing = clpad_milliseconds() + SHOW_EVERY_MS;
        if (is_attached(r)) serve_asker(r);
        while (!clpad_application_ended(&r->application)) serve(r, SHOW_EVERY_MS / 4);
        status = conclude(r);
    }
    clpad_journal_close(r->journal);
    return status;
}

static int run_session(run *r) {
    int status = CLPAD_EXIT_FAILURE;
    char *path = clpad_private_file("clpad-frontend", X_OK);
    bool prepared = path && clpad_application_prepare(&r->application);
    char *folder = prepared ? clpad_session_folder_make(&r->options, path) : NULL;
    if (folder) {
        const clpad_frontend frontend = {path, r->options.instrument_timeout, {-1, -1}};
        clpad_keeper keeper = clpad_keeper_start(folder, &frontend);
        if (clpad_service_start(&r->service, folder, &frontend)) status = run_in(r, folder);
        clpad_service_stop(&r->service);
        clpad_keeper_stop(keeper);
    }
    clpad_session_folder_remove(folder);
    free(path);
    return status;
}

int clpad_run(clpad_command_line *options, clpad_closing *closing, void *user) {
    run r = {.options = *options, .closing = closing, .user = user};
    int status = CLPAD_EXIT_FAILURE;
    if (clpad_outputs_open(&r.outputs, &r.options) && clpad_tracer_start(&r.tracer, &r.options, &r.outputs.report))
        status = run_session(&r);
    clpad_tracer_stop(&r.tracer);
    clpad_outputs_close(&r.outputs);
    clpad_trim_cache(&r.options);
    clpad_command_line_free(&r.options);
    return r.ends_as_application ? clpad_application_exit_status(&r.application) : status;
}

int clpad_run_command(int argc, char **argv) {
    clpad_command_line options;
    bool parsed = clpad_command_line_parse(&options, CLPAD_FOR_RUN, argc, argv), helps = parsed && options.help;
    if (parsed && !helps && options.operands[0]) return clpad_run(&options, NULL, NULL);
    if (helps) print_help();
    if (parsed && !helps) clpad_complain("run needs an application, as in 'clpad run ./app'; see 'clpad run --help'");
    clpad_command_line_free(&options);
    return helps ? 0 : CLPAD_EXIT_FAILURE;
}

int clpad_attach_command(int argc, char **argv) {
    clpad_command_line options;
    bool parsed = clpad_command_line_parse(&options, CLPAD_FOR_RUN, argc, argv);
    if (parsed && !options.help && !options.operands[0]) return clpad_run(&options, NULL, NULL);
    if (parsed) clpad_complain("'%s' is no option for checking", options.help ? "--help" : options.operands[0]);
    clpad_command_line_free(&options);
    return CLPAD_EXIT_FAILURE;
}
