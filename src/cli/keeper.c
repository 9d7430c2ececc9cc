/* The keeper never calls OpenCL, so that it can fork the workers that do. They end when there is no more to do, as a
 * context takes memory on its device. */
#include "cli/keeper.h"

#include "base/clock.h"
#include "cli/errands.h"
#include "protocol/orders.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOOK_EVERY_US = 40000, LINGER_MS = 1000, MOST_WORKERS = 32, FAMILY_DESCRIPTOR = 3, TIDYING_MS = 5000 };

typedef struct {
    const char *folder;
    const clpad_frontend *frontend;
    pid_t workers[MOST_WORKERS]; /* 0 for none. The first takes what can wait, and the others are builders */
} crew;

static bool do_order(const crew *k, clpad_order_kind kind) {
    clpad_taken_order order;
    if (!clpad_order_take(k->folder, kind, &order)) return false;
    clpad_order_finish(&order, clpad_run_errand(k->frontend, kind, order.content));
    return true;
}

/* The application may be waiting for a builder, which therefore does not give way to everything else. */
static void work(const crew *k, bool is_builder) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (!is_builder) sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
    if (is_builder && !clpad_seats_take(k->folder)) return;
    for (uint64_t last = clpad_milliseconds(); clpad_milliseconds() < last + LINGER_MS;) {
        if (is_builder ? do_order(k, CLPAD_ORDER_BUILD)
                       : do_order(k, CLPAD_ORDER_PLANS) || do_order(k, CLPAD_ORDER_BINARY))
            last = clpad_milliseconds();
        else
            usleep(LOOK_EVERY_US);
    }
}

static void hire(crew *k, size_t place) {
    pid_t child = fork();
    if (!child) work(k, place > 0), _exit(0);
    k->workers[place] = child > 0 ? child : 0;
}

/* A quarter of the processors stay the application's. */
static size_t count_seats(const crew *k) {
    cpu_set_t own;
    size_t seats = clpad_seats_count(k->folder),
           most = sched_getaffinity(0, sizeof own, &own) ? 0 : (3 * (size_t)CPU_COUNT(&own) + 1) / 4;
    if (most >= MOST_WORKERS) most = MOST_WORKERS - 1;
    return seats < most ? seats : most;
}

/* An order that has outlasted one look has found every builder busy. */
static void keep(crew *k, pid_t parent) {
    for (size_t earlier = 0; getppid() == parent; usleep(LOOK_EVERY_US)) {
        for (size_t i = 0; i < MOST_WORKERS; i++)
            if (k->workers[i] && waitpid(k->workers[i], NULL, WNOHANG)) k->workers[i] = 0;
        if (!k->workers[0] &&
            clpad_orders_count(k->folder, CLPAD_ORDER_PLANS) + clpad_orders_count(k->folder, CLPAD_ORDER_BINARY))
            hire(k, 0);
        size_t seats = count_seats(k), waiting = seats ? clpad_orders_count(k->folder, CLPAD_ORDER_BUILD) : 0;
        size_t wanted = waiting < earlier ? waiting : earlier;
        earlier = wanted ? 0 : waiting;
        for (size_t i = 1; i < MOST_WORKERS; i++) {
            if (i > seats && k->workers[i]) kill(k->workers[i], SIGKILL);
            if (i <= seats && wanted && !k->workers[i]) hire(k, i), wanted--;
        }
    }
}

clpad_keeper clpad_keeper_start(const char *folder, const clpad_frontend *frontend) {
    int ends[2];
    if (pipe(ends)) return (clpad_keeper){-1, -1};
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    pid_t parent = getpid(), child = fork();
    /* A group of its own, so that the driver's linker ends with it. */
    if (child >= 0) setpgid(child, 0);
    if (child) return close(ends[1]), (clpad_keeper){child, ends[0]};
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(ends[1], FAMILY_DESCRIPTOR);
    closefrom(FAMILY_DESCRIPTOR + 1);
    for (int i = 0; i < 3; i++) close(i);
    for (int i = 0; i < 3; i++) open("/dev/null", O_RDWR);
    setenv("TMPDIR", folder, 1); /* what is cut short goes with the session */
    keep(&(crew){.folder = folder, .frontend = frontend}, parent);
    _exit(0);
}

void clpad_keeper_stop(clpad_keeper keeper) {
    if (keeper.pid > 0 && !waitpid(keeper.pid, NULL, WNOHANG)) {
        kill(-keeper.pid, SIGKILL);
        waitpid(keeper.pid, NULL, 0);
    }
    if (keeper.family < 0) return;
    /* A front end that it has left behind removes its temporary files, and ends. */
    poll(&(struct pollfd){keeper.family, 0, 0}, 1, TIDYING_MS);
    close(keeper.family);
}
