/* Parses "--name value" and "--name=value". Names must be whole, unlike getopt_long's, so that a new option
 * cannot change what an existing script means. */
#include "cli/command_line.h"

#include "base/clock.h"
#include "base/words.h"
#include "cli/complain.h"
#include "protocol/checks.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct option {
    const char *name;
    const char *value_name; /* NULL for a flag */
    unsigned commands;
    bool (*set)(const struct option *option, void *field, const char *value);
    size_t field;
    uint64_t least, most;
    const char *help;
} option;

static bool set_flag(const option *o, void *field, const char *value) {
    (void)o, (void)value;
    return *(bool *)field = true;
}

static bool set_once(const option *o, void *field, const char *value) {
    const char **string = field;
    if (*string) return clpad_complain("%s is given twice", o->name);
    *string = value;
    return true;
}

static bool add_string(const option *o, void *field, const char *value) {
    (void)o;
    clpad_strings *list = field;
    list->items[list->count++] = value;
    return true;
}

/* Reads decimal digits. Returns what follows them, or NULL if there are none or too many. */
static const char *read_digits(const char *value, uint64_t *number) {
    char *end;
    errno = 0;
    *number = strtoull(value, &end, 10);
    return *value >= '0' && *value <= '9' && !errno ? end : NULL;
}

static bool set_number(const option *o, void *field, const char *value) {
    uint64_t *number = field;
    const char *end = read_digits(value, number);
    if (end && !*end && *number >= o->least && *number <= o->most) return true;
    return clpad_complain("%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'", o->name, o->least, o->most,
                          value);
}

static bool set_power_of_two(const option *o, void *field, const char *value) {
    const uint64_t *number = field;
    return set_number(o, field, value) &&
           (!(*number & (*number - 1)) ||
            clpad_complain("%s takes a power of two, such as 32 or 64, not '%s'", o->name, value));
}

static bool set_size(const option *o, void *field, const char *value) {
    static const struct {
        const char *name;
        unsigned shift;
    } units[] = {{"", 0},    {"K", 10},   {"KB", 10}, {"KiB", 10}, {"M", 20},
                 {"MB", 20}, {"MiB", 20}, {"G", 30},  {"GB", 30},  {"GiB", 30}};
    uint64_t number;
    const char *unit = read_digits(value, &number);
    for (size_t i = 0; unit && i < CLPAD_COUNT_OF(units); i++) {
        if (strcasecmp(unit, units[i].name) != 0 || number < o->least || number > o->most >> units[i].shift) continue;
        *(uint64_t *)field = number << units[i].shift;
        return true;
    }
    return clpad_complain("%s takes a size from %" PRIu64 " to %" PRIu64
                          "G bytes, such as 32768, 32K or 500M, not '%s'",
                          o->name, o->least, o->most >> 30, value);
}

static bool is_word(const char *at, size_t length, const char *word) {
    return strlen(word) == length && !memcmp(at, word, length);
}

static void list_checks(clpad_text *text, const char *before_last) {
    size_t last = CLPAD_CHECK_COUNT - 1;
    while (last && !clpad_check_name(last)) last--;
    for (size_t i = 0; i <= last; i++)
        if (clpad_check_name(i))
            clpad_text_printf(text, "%s%s", !text->length ? "" : i == last ? before_last : ", ", clpad_check_name(i));
}

static bool refuse_check(const option *o, const char *name, size_t length) {
    clpad_text names = {0};
    list_checks(&names, " and ");
    clpad_complain("%s takes a list of %s, or all, or none; not '%.*s'", o->name, clpad_text_string(&names),
                   (int)length, name);
    clpad_text_free(&names);
    return false;
}

static bool add_checks(const option *o, void *field, const char *value) {
    for (const char *at = value; strcmp(value, "none") != 0; at++) {
        at += strspn(at, " ");
        size_t length = strcspn(at, ",");
        unsigned named = is_word(at, length, "all") ? ~0u : 0;
        for (size_t i = 0; i < CLPAD_CHECK_COUNT; i++)
            if (clpad_check_name(i) && is_word(at, length, clpad_check_name(i))) named = 1u << i;
        if (!named) return refuse_check(o, at, length);
        *(unsigned *)field |= named;
        at += length;
        if (!*at) break;
    }
    return true;
}

static bool set_checks(const option *o, void *field, const char *value) {
    *(unsigned *)field = 0;
    return add_checks(o, field, value);
}

/* In the table's order whatever the user's, so that equal choices share cache entries. */
void clpad_command_line_choose(clpad_command_line *options, unsigned checks) {
    options->chosen_checks = checks, options->checks.count = 0;
    for (size_t i = 0; i < CLPAD_CHECK_COUNT; i++)
        if ((options->chosen_checks & ~options->skipped_checks) >> i & 1 && clpad_check_name(i))
            options->checks.items[options->checks.count++] = clpad_check_name(i);
}

#define RUNNING (CLPAD_FOR_RUN | CLPAD_FOR_REPLAY)
#define REPORTING (RUNNING | CLPAD_FOR_CHECK)
#define BUILDING (CLPAD_FOR_CHECK | CLPAD_FOR_COMPILE)
#define FIELD(name) offsetof(clpad_command_line, name)

static const option table[] = {
    {"--checks", "LIST", RUNNING, set_checks, FIELD(chosen_checks), 0, 0, "; or all (default), or none"},
    {"--skip-checks", "LIST", RUNNING, add_checks, FIELD(skipped_checks), 0, 0, "leave these checks out (may repeat)"},
    {"--kernel", "GLOB", RUNNING, add_string, FIELD(kernels), 0, 0, "check only these kernels (may repeat)"},
    {"--skip-kernel", "GLOB", RUNNING, add_string, FIELD(skipped_kernels), 0, 0,
     "leave these kernels alone (may repeat)"},
    {"--no-drop", "GLOB", RUNNING, add_string, FIELD(undropped_kernels), 0, 0,
     "let these kernels make their faulty accesses (may repeat)"},
    {"--assume-lockstep", "N", RUNNING, set_power_of_two, FIELD(lockstep), 1, 1024,
     "accept races within each run of N work-items, as in a warp"},
    {"--no-shortcuts", NULL, RUNNING, set_flag, FIELD(no_shortcuts), 0, 0, "run every launch in its checked form"},
    {"--no-reuse", NULL, RUNNING, set_flag, FIELD(no_reuse), 0, 0,
     "check every launch afresh, also one that repeats a clean one"},
    {"--local-mem-size", "N", REPORTING, set_size, FIELD(local_mem_size), 1, 1 << 30,
     "act as a device with N bytes; 32K is the portable minimum"},
    {"--device", "N", CLPAD_FOR_CHECK, set_number, FIELD(device), 0, 1023,
     "take the macros and limits of device N of 'clpad devices'"},
    {"--device", "N", CLPAD_FOR_REPLAY, set_number, FIELD(device), 0, 1023,
     "run on device N of 'clpad devices' (default 0)"},
    {"--source", "FILE", CLPAD_FOR_REPLAY, set_once, FIELD(source), 0, 0, "build this in place of the captured source"},
    {"--source-path", "FOLDER", RUNNING, add_string, FIELD(source_paths), 0, 0,
     "also look there for the kernels' files (may repeat)"},
    {"--full-stacks", NULL, RUNNING, set_flag, FIELD(full_stacks), 0, 0, "note the host's whole stack at every launch"},
    {"--stop-on-error", NULL, RUNNING, set_flag, FIELD(stop_on_error), 0, 0,
     "raise SIGTRAP in the call that caused the first error"},
    {"--capture", "FOLDER", RUNNING, set_once, FIELD(capture), 0, 0,
     "save each kernel's first faulty launch there, for 'clpad replay'"},
    {"--dynamic-arrays", NULL, REPORTING, set_flag, FIELD(dynamic_arrays), 0, 0,
     "accept run-time-sized arrays in kernels"},
    {"--profile", NULL, RUNNING, set_flag, FIELD(profile), 0, 0, "report bank conflicts and uncoalesced accesses"},
    {"--warp-size", "N", RUNNING, set_number, FIELD(warp_size), 1, 128, "work-items in a warp (default 32)"},
    {"--banks", "N", RUNNING, set_number, FIELD(banks), 1, 128, "4-byte banks of local memory (default 32)"},
    {"-o", "FILE", CLPAD_FOR_COMPILE, set_once, FIELD(output), 0, 0, "write the result there"},
    {"--suppress", "FILE", REPORTING, add_string, FIELD(suppression_files), 0, 0,
     "accept the findings that FILE lists (may repeat)"},
    {"--gen-suppressions", NULL, REPORTING, set_flag, FIELD(gen_suppressions), 0, 0,
     "print a suppression file for this run's findings"},
    {"--log", "FILE", REPORTING, set_once, FIELD(log), 0, 0, "write the report there, not to standard error"},
    {"--json", "FILE", REPORTING, set_once, FIELD(json), 0, 0, "also write it as JSON"},
    {"--sarif", "FILE", REPORTING, set_once, FIELD(sarif), 0, 0, "also write it as SARIF 2.1.0"},
    {"--html", "FILE", REPORTING, set_once, FIELD(html), 0, 0, "also write it as one web page"},
    {"--strict", NULL, REPORTING, set_flag, FIELD(strict), 0, 0, "count warnings and unchecked launches as errors"},
    {"--error-exitcode", "N", RUNNING, set_number, FIELD(error_exitcode), 0, 255,
     "exit with N after an error (default 1; 0 for no change)"},
    {"--instrument-timeout", "S", ~0u, set_number, FIELD(instrument_timeout), 1, 86400,
     "seconds to spend on one kernel or file (default 120)"},
    {"--wait-for-children", "S", RUNNING, set_number, FIELD(child_seconds), 0, 86400,
     "seconds to wait for what the application leaves running (default 10)"},
    {"--help", NULL, ~0u, set_flag, FIELD(help), 0, 0, "print this"},
};

static const option *find(clpad_subcommand command, const char *argument) {
    if (!strcmp(argument, "-h")) argument = "--help";
    for (const option *o = table; o < table + CLPAD_COUNT_OF(table); o++)
        if (o->commands & command && is_word(argument, strcspn(argument, "="), o->name)) return o;
    return NULL;
}

static bool set_defaults(clpad_command_line *options, size_t argument_count) {
    *options = (clpad_command_line){.chosen_checks = ~0u,
                                    .error_exitcode = 1,
                                    .child_seconds = 10,
                                    .instrument_timeout = 120,
                                    .warp_size = 32,
                                    .banks = 32,
                                    .device = UINT64_MAX,
                                    .cache_size = 1 << 30,
                                    .start = clpad_now()};
    clpad_strings *lists[] = {&options->checks,
                              &options->kernels,
                              &options->skipped_kernels,
                              &options->undropped_kernels,
                              &options->suppression_files,
                              &options->source_paths};
    for (size_t i = 0; i < CLPAD_COUNT_OF(lists); i++) {
        lists[i]->items = clpad_arena_alloc(&options->arena, argument_count + CLPAD_CHECK_COUNT, sizeof(char *));
        if (!lists[i]->items) return clpad_complain("out of memory");
    }
    static const option variable = {.name = "CLPAD_CACHE_SIZE", .most = UINT64_C(1) << 40};
    const char *size = getenv(variable.name);
    return !size || !*size || set_size(&variable, &options->cache_size, size);
}

void clpad_command_line_quote(clpad_text *text, const char *name, const char *value) {
    clpad_text_printf(text, " %s ", name);
    clpad_word_quote(value, text);
}

static bool is_build_option(const char *argument) {
    return (argument[1] && strchr("DUI", argument[1])) || clpad_starts_with(argument, "-cl-") ||
           !strcmp(argument, "-w");
}

/* `next` moves past a value that stands apart. */
static bool add_build_option(clpad_command_line *options, const char *argument, char ***next) {
    static const char *const standards[] = {"CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0", "CL3.1"};
    if (argument[1] >= 'A' && argument[1] <= 'Z') {
        const char name[] = {'-', argument[1], '\0'}, *value = argument[2] ? argument + 2 : **next;
        if (!value || !*value) return clpad_complain("%s needs a value", name);
        *next += !argument[2];
        clpad_command_line_quote(&options->build_options, name, value);
        return true;
    }
    if (clpad_starts_with(argument, "-cl-std=")) {
        options->standard = NULL;
        for (size_t i = 0; i < CLPAD_COUNT_OF(standards); i++)
            if (!strcmp(argument + strlen("-cl-std="), standards[i])) options->standard = standards[i];
        if (!options->standard)
            return clpad_complain("-cl-std takes CL1.0, CL1.1, CL1.2, CL2.0, CL3.0 or CL3.1, not '%s'",
                                  argument + strlen("-cl-std="));
    }
    if (strpbrk(argument, " \t\r\n\"")) return clpad_complain("'%s' is not one option", argument);
    clpad_text_printf(&options->build_options, " %s", argument);
    return true;
}

static bool read_option(clpad_command_line *options, clpad_subcommand command, const char *name, const char *argument,
                        char ***next) {
    if (command & BUILDING && is_build_option(argument)) return add_build_option(options, argument, next);
    const option *o = find(command, argument);
    if (!o) return clpad_complain("unknown option '%s'; see 'clpad %s --help'", argument, name);
    const char *value = strchr(argument, '=');
    if (value && !o->value_name) return clpad_complain("%s takes no value", o->name);
    if (value) value++;
    if (!value && o->value_name && **next && !clpad_starts_with(**next, "--")) value = *(*next)++;
    if (o->value_name && (!value || !*value)) return clpad_complain("%s needs its %s", o->name, o->value_name);
    options->has_checks |= o->set == set_checks;
    return o->set(o, (char *)options + o->field, value);
}

bool clpad_command_line_parse(clpad_command_line *options, clpad_subcommand command, int argc, char **argv) {
    if (!set_defaults(options, (size_t)argc)) return false;
    char **operand = options->operands = clpad_arena_alloc(&options->arena, (size_t)argc + 1, sizeof *operand);
    if (!operand) return clpad_complain("out of memory");
    bool ended = false;
    for (char **next = argv + 1; *next;) {
        char *argument = *next++;
        if (ended || *argument != '-') {
            *operand++ = argument;
            ended |= command == CLPAD_FOR_RUN;
        } else if (!strcmp(argument, "--")) {
            ended = true;
        } else if (!read_option(options, command, argv[0], argument, &next)) {
            return false;
        }
    }
    clpad_command_line_choose(options, options->chosen_checks);
    return !options->build_options.failed || clpad_complain("out of memory");
}

void clpad_command_line_free(clpad_command_line *options) {
    clpad_arena_free(&options->arena);
    clpad_text_free(&options->build_options);
}

void clpad_command_line_print(clpad_subcommand command) {
    if (command & BUILDING)
        puts("  -D NAME[=VALUE]         define a macro; -U NAME undefines one\n"
             "  -I FOLDER               look for included files there\n"
             "  -cl-std=CL1.2           the dialect, from CL1.0 to CL3.0; other -cl- options are taken too");
    clpad_text checks = {0};
    list_checks(&checks, ", ");
    for (const option *o = table; o < table + CLPAD_COUNT_OF(table); o++) {
        if (!(o->commands & command)) continue;
        printf("  %s %-*s", o->name, 23 - (int)strlen(o->name), o->value_name ? o->value_name : "");
        if (o->set == set_checks) printf("of %s", clpad_text_string(&checks));
        puts(o->help);
    }
    clpad_text_free(&checks);
}
