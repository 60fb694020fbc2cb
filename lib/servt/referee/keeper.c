#include "servt/referee/keeper.h"

#include "common/base/text.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

enum {
    LIFELINE = 3,
    MOST_DESCRIPTORS = 65536,
    CHUNK_BYTES = 4096,
    PIPE_CHUNKS = 256, /* more than a pipe holds */
    CANNOT_RUN = 126
};

typedef struct {
    pid_t agent; /* 0 once reaped: the number may then be someone else's */
    int output;  /* -1 once it has ended */
    bool show_output;
    KeeperReport report;
} Keeper;

static void write_all(int descriptor, const void *bytes, size_t length) {
    for (ssize_t count = 1; length > 0 && count > 0; length -= (size_t)count) {
        count = write(descriptor, bytes, length);
        bytes = (const char *)bytes + count;
    }
}

/* Other games' sockets must close when their referee closes them. */
static void drop_descriptors(int lifeline) {
    dup2(lifeline, LIFELINE);
    fcntl(LIFELINE, F_SETFD, FD_CLOEXEC);
#if defined(__linux__) && defined(SYS_close_range)
    if (syscall(SYS_close_range, LIFELINE + 1, ~0U, 0) == 0) {
        return;
    }
#endif
    long limit = sysconf(_SC_OPEN_MAX);
    for (int i = LIFELINE + 1; i < MOST_DESCRIPTORS && (limit < 0 || i < limit); i++) {
        close(i);
    }
}

static noreturn void become_agent(const char *script, const char *folder, bool show, int output) {
    setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* in case the keeper itself is killed */
#endif
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(nothing, STDIN_FILENO);
    dup2(show ? output : nothing, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    close(output);
    sigset_t none;
    sigemptyset(&none);
    signal(SIGPIPE, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (folder == NULL || chdir(folder) == 0) {
        execl("/bin/sh", "sh", "-c", script, (char *)NULL);
    }
    static const char COMPLAINT[] = "cannot start a shell in the entrant's folder\n";
    write_all(STDERR_FILENO, COMPLAINT, sizeof COMPLAINT - 1);
    _exit(CANNOT_RUN);
}

static bool start_agent(Keeper *keeper, const char *script, const char *folder) {
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    keeper->output = ends[0];
    keeper->agent = fork();
    if (keeper->agent == 0) {
        become_agent(script, folder, keeper->show_output, ends[1]);
    }
    close(ends[1]);
    if (keeper->agent > 0) {
        setpgid(keeper->agent, keeper->agent); /* here too, so that a kill cannot come first */
    }
    return keeper->agent > 0;
}

static void keep_tail(KeeperReport *report, const char *bytes, size_t count) {
    size_t added = count < KEEPER_TAIL_BYTES ? count : KEEPER_TAIL_BYTES;
    size_t room = KEEPER_TAIL_BYTES - added;
    size_t kept = report->tail_length < room ? report->tail_length : room;
    memmove(report->tail, report->tail + report->tail_length - kept, kept);
    memcpy(report->tail + kept, bytes + count - added, added);
    report->tail_length = kept + added;
}

static void show_escaped(const char *bytes, size_t count) {
    char shown[4 * CHUNK_BYTES + 1];
    size_t used = 0;
    for (const char *end = bytes + count; bytes < end;) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        size_t length = (size_t)((newline != NULL ? newline : end) - bytes);
        used += strlen(text_escape(shown + used, sizeof shown - used, bytes, length));
        if (newline != NULL) {
            shown[used++] = '\n';
        }
        bytes += length + (newline != NULL);
    }
    write_all(STDERR_FILENO, shown, used);
}

/* Returns whether anything came. */
static bool read_output(Keeper *keeper) {
    char bytes[CHUNK_BYTES];
    ssize_t count = keeper->output >= 0 ? read(keeper->output, bytes, sizeof bytes) : 0;
    if (count == 0) {
        keeper->output = -1;
    }
    if (count > 0) {
        keep_tail(&keeper->report, bytes, (size_t)count);
    }
    if (count > 0 && keeper->show_output) {
        show_escaped(bytes, (size_t)count);
    }
    return count > 0;
}

/* Collects the dead. Returns whether the agent may still play: it is running, or it was a wrapper
 * that started other processes and succeeded. */
static bool reap(Keeper *keeper) {
    int status;
    pid_t dead;
    bool just_left = false;
    while ((dead = waitpid(-1, &status, WNOHANG)) > 0) {
        if (dead == keeper->agent) {
            just_left = keeper->report.left = true;
            keeper->report.status = status;
        }
    }
    keeper->report.children = keeper->report.left && dead == 0;
    bool may_play = dead == 0 && keeper->report.status == 0;
    if (just_left && may_play) {
        keeper->agent = 0;
    }
    return may_play;
}

static void wake(int number) {
    (void)number;
}

/* Returns when the agent has ended or the lifeline has closed. */
static void watch(Keeper *keeper) {
    sigset_t blocked;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGCHLD);
    while (reap(keeper)) {
        fd_set ready;
        FD_ZERO(&ready);
        FD_SET(LIFELINE, &ready);
        if (keeper->output >= 0) {
            FD_SET(keeper->output, &ready);
        }
        int highest = keeper->output > LIFELINE ? keeper->output : LIFELINE;
        if (pselect(highest + 1, &ready, NULL, NULL, NULL, &blocked) > 0) {
            if (FD_ISSET(LIFELINE, &ready)) {
                return;
            }
            read_output(keeper);
        }
    }
}

/* Kills the children that Linux lists, which include adopted ones. Returns whether any was. */
static bool kill_children(void) {
    char list[CHUNK_BYTES];
    int file = open("/proc/thread-self/children", O_RDONLY);
    ssize_t length = file >= 0 ? read(file, list, sizeof list) : 0;
    close(file);
    bool any = false;
    pid_t child = 0;
    for (ssize_t i = 0; i < length; i++) {
        if (list[i] != ' ') {
            child = 10 * child + (list[i] - '0');
        } else if (child > 0) {
            any |= kill(child, SIGKILL) == 0;
            child = 0;
        }
    }
    return any;
}

static void kill_everything(const Keeper *keeper) {
    if (keeper->agent > 0) {
        kill(-keeper->agent, SIGKILL);
    }
    if (!keeper->report.left && kill(keeper->agent, SIGKILL) == 0) {
        waitpid(keeper->agent, NULL, 0);
    }
    /* Each death hands us the next generation. */
    while (waitpid(-1, NULL, WNOHANG) >= 0 && kill_children()) {
        waitpid(-1, NULL, 0);
    }
}

void keeper_run(const char *script, const char *folder, bool show_output, int lifeline) {
    Keeper keeper;
    memset(&keeper, 0, sizeof keeper);
    keeper.show_output = show_output;
    setpgid(0, 0); /* to outlive a signal to the referee's whole group */
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);
    drop_descriptors(lifeline);
    if (!start_agent(&keeper, script, folder)) {
        _exit(KEEPER_CANNOT_START);
    }
    watch(&keeper);
    kill_everything(&keeper);
    for (int chunks = 0; chunks < PIPE_CHUNKS && read_output(&keeper); chunks++) {
    }
    write_all(LIFELINE, &keeper.report, sizeof keeper.report);
    _exit(0);
}
