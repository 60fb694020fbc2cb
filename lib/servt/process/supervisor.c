#include "servt/process/supervisor.h"

#include "common/base/memory.h"
#include "common/base/system.h"
#include "common/base/text.h"
#include "servt/process/caps.h"
#include "servt/process/handover.h"
#include "servt/process/output_log.h"
#include "servt/process/scratch.h"
#include "servt/process/shell.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

enum {
    CONTROL = 3,
    HANDOVER = 4,
    MOST_DESCRIPTORS = 65536,
    CHUNK_BYTES = 4096,
    PIPE_CHUNKS = 256 /* more than a pipe holds */
};

typedef struct {
    pid_t agent; /* 0 once reaped: the number may then be someone else's */
    int output;  /* -1 once it has ended */
    const SupervisorJob *job;
    OutputLog *log; /* or NULL */
    SupervisorReport report;
} Supervisor;

static void write_all(int descriptor, const void *bytes, size_t length) {
    for (ssize_t count = 1; length > 0 && count > 0; length -= (size_t)count) {
        count = write(descriptor, bytes, length);
        bytes = (const char *)bytes + count;
    }
}

/* Other games' sockets must close when their referee closes them. */
static void drop_descriptors(int control, int handover) {
    handover = handover == CONTROL ? fcntl(handover, F_DUPFD, HANDOVER + 1) : handover;
    dup2(control, CONTROL);
    dup2(handover, HANDOVER);
    fcntl(CONTROL, F_SETFD, FD_CLOEXEC);
    fcntl(HANDOVER, F_SETFD, FD_CLOEXEC);
#if defined(__linux__) && defined(SYS_close_range)
    if (syscall(SYS_close_range, HANDOVER + 1, ~0U, 0) == 0) {
        return;
    }
#endif
    long limit = sysconf(_SC_OPEN_MAX);
    for (int i = HANDOVER + 1; i < MOST_DESCRIPTORS && (limit < 0 || i < limit); i++) {
        close(i);
    }
}

static noreturn void become_agent(const SupervisorJob *job, int output) {
    setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* in case the supervisor itself is killed */
#endif
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(nothing, STDIN_FILENO);
    dup2(job->show_output || job->log_path != NULL ? output : nothing, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    close(output);
    dup2(HANDOVER, HANDOVER_DESCRIPTOR);
    cpu_confine(job->cpu);
    if (job->is_build) {
        system_lower_limit(RLIMIT_FSIZE, (uint64_t)CAP_FILE_MEGABYTES * MEGABYTE);
    }
    sigset_t none;
    sigemptyset(&none);
    signal(SIGPIPE, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (job->folder == NULL || chdir(job->folder) == 0) {
        execl("/bin/sh", "sh", "-c", job->script, (char *)NULL);
    }
    static const char COMPLAINT[] = "cannot start a shell in the entrant's folder\n";
    write_all(STDERR_FILENO, COMPLAINT, sizeof COMPLAINT - 1);
    _exit(SHELL_CANNOT_RUN);
}

static bool start_agent(Supervisor *supervisor) {
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    supervisor->output = ends[0];
    supervisor->agent = fork();
    if (supervisor->agent == 0) {
        become_agent(supervisor->job, ends[1]);
    }
    close(ends[1]);
    close(HANDOVER);
    if (supervisor->agent > 0) {
        setpgid(supervisor->agent,
                supervisor->agent); /* here too, so that a kill cannot come first */
    }
    return supervisor->agent > 0;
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
static bool read_output(Supervisor *supervisor) {
    char bytes[CHUNK_BYTES];
    ssize_t count = supervisor->output >= 0 ? read(supervisor->output, bytes, sizeof bytes) : 0;
    if (count == 0) {
        supervisor->output = -1;
    }
    if (count > 0) {
        digest_add(&supervisor->report.digest, bytes, (size_t)count);
    }
    if (count > 0 && supervisor->log != NULL) {
        output_log_add(supervisor->log, bytes, (size_t)count);
    }
    if (count > 0 && supervisor->job->show_output) {
        show_escaped(bytes, (size_t)count);
    }
    return count > 0;
}

/* Collects the dead. Returns whether the agent may still play: it is running, or it was a wrapper
 * that started other processes and succeeded. */
static bool reap(Supervisor *supervisor) {
    int status;
    pid_t dead;
    bool just_left = false;
    while ((dead = waitpid(-1, &status, WNOHANG)) > 0) {
        if (dead == supervisor->agent) {
            just_left = supervisor->report.left = true;
            supervisor->report.status = status;
        }
    }
    supervisor->report.children = supervisor->report.left && dead == 0;
    bool may_play = dead == 0 && supervisor->report.status == 0 &&
                    !(supervisor->report.left && supervisor->job->is_build);
    if (just_left && may_play) {
        supervisor->agent = 0;
    }
    return may_play;
}

static void wake(int number) {
    (void)number;
}

/* Returns when the agent has ended or the control socket has closed. */
static void watch(Supervisor *supervisor) {
    sigset_t blocked;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGCHLD);
    while (reap(supervisor)) {
        fd_set ready;
        FD_ZERO(&ready);
        FD_SET(CONTROL, &ready);
        if (supervisor->output >= 0) {
            FD_SET(supervisor->output, &ready);
        }
        int highest = supervisor->output > CONTROL ? supervisor->output : CONTROL;
        if (pselect(highest + 1, &ready, NULL, NULL, NULL, &blocked) > 0) {
            if (FD_ISSET(CONTROL, &ready)) {
                return;
            }
            read_output(supervisor);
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

static void kill_everything(const Supervisor *supervisor) {
    if (supervisor->agent > 0) {
        kill(-supervisor->agent, SIGKILL);
    }
    if (!supervisor->report.left && kill(supervisor->agent, SIGKILL) == 0) {
        waitpid(supervisor->agent, NULL, 0);
    }
    /* Each death hands us the next generation. */
    while (waitpid(-1, NULL, WNOHANG) >= 0 && kill_children()) {
        waitpid(-1, NULL, 0);
    }
}

void supervisor_run(const SupervisorJob *job, int control, int handover) {
    static OutputLog log; /* too large for a thread's stack, and this process's own after fork() */
    Supervisor supervisor;
    memset(&supervisor, 0, sizeof supervisor);
    supervisor.job = job;
    setpgid(0, 0); /* to outlive a signal to the referee's whole group */
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);
    drop_descriptors(control, handover);
    if (job->log_path != NULL && output_log_open(&log, job->log_path)) {
        supervisor.log = &log;
    }
    supervisor.report.refused = !start_agent(&supervisor);
    if (!supervisor.report.refused) {
        watch(&supervisor);
        kill_everything(&supervisor);
        for (int chunks = 0; chunks < PIPE_CHUNKS && read_output(&supervisor); chunks++) {
        }
    }
    if (supervisor.log != NULL) {
        output_log_close(supervisor.log);
    }
    write_all(CONTROL, &supervisor.report, sizeof supervisor.report);
    if (job->scratch != NULL) {
        scratch_remove(job->scratch);
    }
    _exit(0);
}
