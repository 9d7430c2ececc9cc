/* The commands' options. An input has one argument on each line. */
#include "fuzz.h"

#include "cli/command_line.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 64, COMMANDS = 3 };

static void parse(clpad_subcommand command, int argc, char **argv) {
    clpad_command_line options;
    if (clpad_command_line_parse(&options, command, argc, argv)) {
        REQUIRE(options.operands && options.error_exitcode <= 255 && options.instrument_timeout > 0);
        REQUIRE(options.local_mem_size <= 1 << 30);
        const clpad_strings lists[] = {options.checks, options.kernels, options.skipped_kernels,
                                       options.suppression_files};
        for (size_t i = 0; i < CLPAD_COUNT_OF(lists); i++)
            for (size_t k = 0; k < lists[i].count; k++) REQUIRE(*lists[i].items[k]);
        int operands = 0;
        while (options.operands[operands]) operands++;
        REQUIRE(operands < argc);
    }
    clpad_command_line_free(&options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (int i = 0; i < COMMANDS; i++) {
        char *text = fuzz_string(data, size), *rest = text, *argv[MOST_ARGUMENTS + 1] = {"command"};
        int argc = 1;
        while (argc < MOST_ARGUMENTS && rest) argv[argc++] = strsep(&rest, "\n");
        parse((clpad_subcommand)(1 << i), argc, argv);
        free(text);
    }
    return 0;
}
