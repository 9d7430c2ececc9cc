/* The application shares clpad's terminal and process group, and inherits what clpad inherited. */
#include "cli/application.h"

#include "cli/commands.h"
#include "cli/complain.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

bool clpad_application_prepare(clpad_application *application) {
    static const int caught[] = {SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGALRM, SIGPIPE};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < CLPAD_COUNT_OF(caught); i++) sigaddset(&set, caught[i]);
    /* If SIGCHLD came ignored, children would vanish without a status. */
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &application->inherited_child_action);
    sigprocmask(SIG_BLOCK, &set, &application->inherited_mask);
    application->signals = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
    return application->signals >= 0 || clpad_complain("cannot wait for signals: %s", strerror(errno));
}

static _Noreturn void become_application(const clpad_application *application, char **argv, char **environment,
                                         int failure) {
    /* Whoever kills clpad outright means the application too. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigaction(SIGCHLD, &application->inherited_child_action, NULL);
    sigprocmask(SIG_SETMASK, &application->inherited_mask, NULL);
    execvpe(argv[0], argv, environment);
    int error = errno;
    _exit(write(failure, &error, sizeof error) < 0 ? CLPAD_EXIT_FAILURE : CLPAD_EXIT_CANNOT_RUN);
}

int clpad_application_start(clpad_application *application, char **argv, char **environment) {
    int failure[2], error = 0;
    if (pipe2(failure, O_CLOEXEC) || (application->pid = fork()) < 0) {
        clpad_complain("cannot start a process: %s", strerror(errno));
        return CLPAD_EXIT_FAILURE;
    }
    if (!application->pid) become_application(application, argv, environment, failure[1]);
    close(failure[1]);
    bool failed = read(failure[0], &error, sizeof error) > 0;
    close(failure[0]);
    if (!failed) return 0;
    waitpid(application->pid, NULL, 0);
    if (error == ENOENT && !strchr(argv[0], '/') && !access(argv[0], X_OK))
        clpad_complain("cannot run '%s': it is not on the PATH; did you mean './%s'?", argv[0], argv[0]);
    else
        clpad_complain("cannot run '%s': %s", argv[0], strerror(error));
    return error == ENOENT ? CLPAD_EXIT_NOT_FOUND : CLPAD_EXIT_CANNOT_RUN;
}

/* What the terminal sends goes to the whole group, and so has reached the application already; but only a session's
 * leader hears of a hang-up. */
static bool is_for_application(const struct signalfd_siginfo *signal) {
    if (signal->ssi_signo == SIGCHLD || signal->ssi_signo == SIGPIPE) return false;
    if (signal->ssi_signo == SIGHUP && getsid(0) == getpid()) return true;
    return signal->ssi_code != SI_KERNEL || signal->ssi_signo == SIGALRM;
}

bool clpad_application_ended(clpad_application *application) {
    struct signalfd_siginfo signal;
    while (read(application->signals, &signal, sizeof signal) == sizeof signal) {
        if (application->ended)
            application->interrupted |= signal.ssi_signo != SIGCHLD && signal.ssi_signo != SIGPIPE;
        else if (is_for_application(&signal) && (pid_t)signal.ssi_pid != application->pid)
            kill(application->pid, (int)signal.ssi_signo);
    }
    int status;
    for (pid_t child; (child = waitpid(-1, &status, WNOHANG)) > 0;)
        if (child == application->pid && !application->ended) application->status = status, application->ended = true;
    return application->ended;
}

int clpad_application_exit_status(const clpad_application *application) {
    if (!WIFSIGNALED(application->status)) return WEXITSTATUS(application->status);
    /* A shell stops its loop only for a child that died of Ctrl-C. Our core must not replace the application's. */
    int number = WTERMSIG(application->status);
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    prctl(PR_SET_DUMPABLE, 0);
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &set, NULL);
    raise(number);
    return 128 + number;
}
