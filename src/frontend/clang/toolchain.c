#include "frontend/clang/toolchain.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGEST_PREPROCESSED = 256 << 20 };

/* The one that clpad was built with, else one of the same version on the search path. */
static const char *find_clang(program *p) {
    if (!access(CLPAD_CLANG, X_OK)) return CLPAD_CLANG;
    const char *path = getenv("PATH");
    for (const char *at = path ? path : ""; *at; at += *at == ':') {
        int length = (int)strcspn(at, ":");
        const char *candidate = format(p, "%.*s/clang-%d", length, at, CLPAD_CLANG_MAJOR);
        if (*at == '/' && !access(candidate, X_OK)) return candidate;
        at += length;
    }
    refuse(p, NULL, "clang-%d is not installed", CLPAD_CLANG_MAJOR);
}

const char *clang_header_folder(program *p) {
    if (!access(CLPAD_CLANG_RESOURCES "/include/opencl-c-base.h", R_OK)) return CLPAD_CLANG_RESOURCES "/include";
    string_list arguments = {0};
    clpad_text output = {0}, errors = {0};
    PUSH(p, arguments, "-print-resource-dir");
    run_clang(p, &arguments, NULL, &output, &errors);
    clpad_text_free(&errors);
    const char *folder = keep_text(p, &output);
    return format(p, "%.*s/include", (int)strcspn(folder, "\n"), folder);
}

bool run_clang(program *p, const string_list *arguments, const char *input, clpad_text *output, clpad_text *errors) {
    const char **argv = allocate(p, arguments->count + 2, sizeof *argv);
    argv[0] = find_clang(p);
    memcpy(argv + 1, arguments->at, arguments->count * sizeof *argv);
    const char *error_path = format(p, "%s/errors", p->folder);

    int ends[2];
    if (pipe2(ends, O_CLOEXEC)) refuse(p, NULL, "cannot make a pipe: %s", strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input ? input : "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, error_path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child;
    int error = posix_spawn(&child, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    int read_error = error || clpad_read_all(ends[0], LARGEST_PREPROCESSED, output) ? 0 : errno;
    close(ends[0]);
    if (error) refuse(p, NULL, "cannot start %s: %s", argv[0], strerror(error));

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (read_error == EFBIG)
        refuse(p, NULL, "the preprocessed source is larger than %d MiB", LARGEST_PREPROCESSED >> 20);
    if (read_error) refuse(p, NULL, "cannot read clang's output: %s", strerror(read_error));
    if (WIFSIGNALED(status)) refuse(p, NULL, "clang was ended by signal %d", WTERMSIG(status));
    clpad_read_file(error_path, LARGEST_PREPROCESSED, errors);
    return !WEXITSTATUS(status);
}
