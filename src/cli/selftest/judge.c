/* Each test is a process of its own, under a real `clpad run`, since a driver that nobody has tried may crash or hang.
 */
#include "cli/selftest/judge.h"

#include "base/text.h"
#include "cli/commands.h"
#include "cli/selftest/subject.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *title, *kernel;
    const char *fault; /* its kind; NULL for a clean kernel */
    bool is_plain;     /* it runs without checks */
} test;

static const test tests[] = {
    {"clean arithmetic", "arithmetic", NULL, false},
    {"clean exchange", "exchange", NULL, false},
    {"clean reduction", "reduction", NULL, false},
    {"clean sub-groups", "sub_group_exchange", NULL, false},
    {"overrun", "overrun", "out-of-bounds", false},
    {"odd address", "odd_address", "misaligned", false},
    {"local race", "local_race", "race", false},
    {"global race", "global_race", "race", false},
    {"sub-group race", "sub_group_race", "race", false},
    {"unwritten read", "unwritten_read", "uninitialized", false},
    {"missed barrier", "missed_barrier", "barrier-divergence", false},
    {"the library's pool", CLPAD_POOL_TEST, NULL, true},
    {"the pool, checked", CLPAD_POOL_TEST, NULL, false},
};

/* Returns its status from waitpid, or -1. `report` is a descriptor for its JSON, or -1 for a run without checks. */
static int run_subject(const test *t, unsigned device, int report) {
    enum { CHECKING_WORDS = 7 };
    char number[16], path[32], *self = realpath("/proc/self/exe", NULL);
    snprintf(number, sizeof number, "%u", device);
    snprintf(path, sizeof path, "/dev/fd/%d", report);
    char *words[] = {self, "run",         "--no-shortcuts", "--error-exitcode", "0", "--json", path,
                     self, CLPAD_SUBJECT, number,           (char *)t->kernel,  NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status = -1;
    if (self && !posix_spawn(&child, self, &actions, NULL, words + (report < 0 ? CHECKING_WORDS : 0), environ))
        TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    posix_spawn_file_actions_destroy(&actions);
    free(self);
    return status;
}

/* NULL if the subject has ended as it should. A faulty kernel may leave anything. */
static const char *explain_status(const test *t, int status) {
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) > 128 ? WEXITSTATUS(status) - 128 : 0;
    if (status < 0) return "the test could not be started";
    if (number) return number == SIGALRM ? "it hung" : "it crashed";
    if (WEXITSTATUS(status) == CLPAD_SUBJECT_WRONG) return t->fault ? NULL : "wrong results";
    return status ? "it could not be built or launched" : NULL;
}

static json_int_t line_of_fault(const test *t) {
    const char *mark = strstr(strstr(clpad_self_test_kernels, t->kernel), "/* ");
    json_int_t line = 1;
    for (const char *at = clpad_self_test_kernels; at < mark; at++) line += *at == '\n';
    return line;
}

/* Says nothing if the report is right. */
static void judge_report(const test *t, const json_t *report, clpad_text *complaint) {
    bool is_found = !t->fault;
    const json_t *findings = json_object_get(report, "findings");
    for (size_t i = 0; i < json_array_size(findings) && !complaint->length; i++) {
        const char *kind = "", *message = "";
        json_int_t line = 0;
        json_unpack(json_array_get(findings, i), "{s?ss?ss?I}", "kind", &kind, "message", &message, "line", &line);
        bool is_expected = t->fault && !strcmp(kind, t->fault) && line == line_of_fault(t);
        is_found |= is_expected;
        if (!is_expected) clpad_text_printf(complaint, "%s (line %lld)", message, (long long)line);
    }
    if (complaint->length) return;
    if (!json_integer_value(json_object_get(json_object_get(report, "launches"), "checked")))
        clpad_text_puts(complaint, "nothing was checked");
    else if (!is_found)
        clpad_text_puts(complaint, "the fault was missed");
}

static bool try(const test *t, unsigned device) {
    printf("    %-24s", t->title);
    fflush(stdout);
    int file = t->is_plain ? -1 : memfd_create("report", 0);
    int status = t->is_plain || file >= 0 ? run_subject(t, device, file) : -1;
    json_t *report = file < 0 ? NULL : json_loadfd(file, 0, NULL);
    bool is_skipped = WIFEXITED(status) && WEXITSTATUS(status) == CLPAD_SUBJECT_LACKS_KERNEL;
    const char *trouble = is_skipped ? NULL : explain_status(t, status);
    clpad_text complaint = {0};
    if (trouble) clpad_text_puts(&complaint, trouble);
    if (trouble && !t->fault && !t->is_plain)
        clpad_text_puts(&complaint,
                        run_subject(t, device, -1) ? ", and it fails without checks too" : ", but only with checks");
    if (!trouble && !is_skipped && !t->is_plain) judge_report(t, report, &complaint);
    bool passed = !complaint.length && !complaint.failed;
    printf("%s%s\n",
           is_skipped ? "skipped: the device has no sub-groups"
           : passed   ? "ok"
                      : "FAILED: ",
           clpad_text_string(&complaint));
    clpad_text_free(&complaint);
    json_decref(report);
    if (file >= 0) close(file);
    return passed;
}

bool clpad_self_test(unsigned device) {
    puts("  self-test of clpad " CLPAD_VERSION);
    size_t failed = 0;
    for (size_t i = 0; i < CLPAD_COUNT_OF(tests); i++) failed += !try(&tests[i], device);
    if (failed)
        printf("  %zu of %zu tests FAILED: do not trust clpad on this device, and please send this output in\n", failed,
               CLPAD_COUNT_OF(tests));
    else
        puts("  no test failed");
    return !failed;
}
