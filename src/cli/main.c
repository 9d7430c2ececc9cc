/* The clpad executable: picks a command. */
#include "cli/commands.h"
#include "cli/complain.h"
#include "protocol/facts.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"run", "check the kernels of an unmodified application as it runs", clpad_run_command},
    {"replay", "run a captured launch again, without its application", clpad_replay_command},
    {"check", "compile kernel files, and report the faults that show without running them", clpad_check_command},
    {"compile", "rewrite run-time-sized arrays for libclpad, ahead of time", clpad_compile_command},
    {"devices", "show each device's local memory, alignment and dialect, or try clpad on it", clpad_devices_command},
};

static void print_usage(FILE *stream) {
    fputs("usage: clpad COMMAND [ARG...]\n"
          "Finds memory faults in OpenCL kernels, on the real device, with the source line.\n\n",
          stream);
    for (size_t i = 0; i < CLPAD_COUNT_OF(commands); i++)
        fprintf(stream, "  %-10s%s\n", commands[i].name, commands[i].summary);
    fputs("\n'clpad COMMAND --help' has a command's options; 'clpad --version' prints the version.\n", stream);
}

static bool vet_facts(void) {
    const char *bad = clpad_facts_override(&(clpad_facts){0}, getenv(CLPAD_FACTS_VARIABLE));
    return !bad || clpad_complain(CLPAD_FACTS_VARIABLE " takes a list such as 'warps_drift=0,has_slow_cache=1', of "
                                                       "facts that 'clpad devices' shows; not '%.*s'",
                                  (int)strcspn(bad, ","), bad);
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return CLPAD_EXIT_FAILURE;
    }
    for (size_t i = 0; i < CLPAD_COUNT_OF(commands); i++)
        if (!strcmp(argv[1], commands[i].name))
            return vet_facts() ? commands[i].run(argc - 1, argv + 1) : CLPAD_EXIT_FAILURE;
    if (!strcmp(argv[1], CLPAD_PLAYER)) return clpad_player_command(argc - 1, argv + 1);
    if (!strcmp(argv[1], CLPAD_SUBJECT)) return clpad_subject_command(argc - 1, argv + 1);
    if (!strcmp(argv[1], "attach")) return clpad_attach_command(argc - 1, argv + 1);
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
        print_usage(stdout);
        return 0;
    }
    if (!strcmp(argv[1], "--version")) {
        puts("clpad " CLPAD_VERSION);
        return 0;
    }
    clpad_complain("'%s' is not a command; see 'clpad --help'", argv[1]);
    return CLPAD_EXIT_FAILURE;
}

/* Else a report or a pipe could take a standard stream's number. The application still finds them closed. */
static void fill_closed_streams(void) {
    int descriptor;
    do descriptor = open("/dev/null", O_RDWR | O_CLOEXEC);
    while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    if (descriptor >= 0) close(descriptor);
}

int main(int argc, char **argv) {
    fill_closed_streams();
    int status = dispatch(argc, argv);
    if (!fflush(stdout)) return status;
    clpad_complain("cannot write to standard output: %s", strerror(errno));
    return CLPAD_EXIT_FAILURE;
}
