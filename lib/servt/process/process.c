#include "servt/process/process.h"

#include "common/base/system.h"
#include "common/base/text.h"
#include "common/protocol/wait.h"
#include "servt/process/output_log.h"
#include "servt/process/pause.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* How long a supervisor has to clean up. It is counted in polls, so that a pause uses none of it.
 */
enum { SUPERVISOR_POLLS = 30, POLL_MILLISECONDS = 100 };

/* A closed connection holds its port for a minute, so a fast match would run out of fresh ones.
 * Each thread uses again those of its last game, whose agents are dead. */
enum { SPARE_PORTS = 2 };
static _Thread_local int spare_ports[SPARE_PORTS];
static _Thread_local int spare_count;

static bool open_port(Listener *listener, int port, Error *error) {
    if (port == 0 && spare_count > 0 &&
        net_listen(listener, NULL, spare_ports[--spare_count], NULL)) {
        return true;
    }
    return net_listen(listener, NULL, port, error);
}

static void close_port(Listener *listener) {
    net_stop_listening(listener);
    if (spare_count < SPARE_PORTS) {
        spare_ports[spare_count++] = listener->port;
    }
}

static bool start_supervisor(Process *process, const SupervisorJob *job, Error *error) {
    if (job->log_path != NULL && !output_log_create(job->log_path, error)) {
        return false;
    }
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return error_set(error, "cannot start a process: %s", strerror(errno));
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    pid_t supervisor = fork();
    if (supervisor == 0) {
        supervisor_run(job, ends[1]);
    }
    int failure = errno;
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    close(ends[1]);
    if (supervisor < 0) {
        close(ends[0]);
        return error_set(error, "cannot start a process: %s", strerror(failure));
    }
    process->supervisor = supervisor;
    process->control = ends[0];
    return true;
}

bool process_start(Process *process, const Launch *launch, Error *error) {
    double patience =
        launch->connect_seconds > 0 ? launch->connect_seconds : LAUNCH_CONNECT_SECONDS;
    *process = (Process){.connect_seconds = patience};
    if (!open_port(&process->listener, launch->port, error)) {
        return false;
    }
    char *script = launch_script(launch, process->listener.port, error);
    SupervisorJob job = {script, launch->folder, launch->show_output, launch->log_path};
    bool started = script != NULL && start_supervisor(process, &job, error);
    free(script);
    if (!started) {
        close_port(&process->listener);
    }
    process->started = system_seconds();
    return started;
}

bool process_start_script(Process *process, const char *script, const char *folder,
                          const char *log_path, Error *error) {
    *process = (Process){.started = system_seconds()};
    SupervisorJob job = {.script = script, .folder = folder, .log_path = log_path};
    return start_supervisor(process, &job, error);
}

int process_accept(const Process *process) {
    for (double since = process->started;; since = system_seconds()) {
        long pauses = pause_count();
        int accepted =
            net_accept(&process->listener, process->control, since + process->connect_seconds);
        if (accepted != WAIT_TIMED_OUT || pause_count() == pauses) {
            return accepted;
        }
    }
}

/* Takes the supervisor's report, and returns whether it has exited. It polls by itself, because
 * wait_for_input() no longer waits after Ctrl-C. */
static bool await_supervisor(Process *process) {
    SupervisorReport report;
    size_t received = 0;
    for (int polls = 0; polls < SUPERVISOR_POLLS; polls++) {
        kill(process->supervisor, SIGCONT); /* in case it was stopped */
        struct pollfd control = {.fd = process->control, .events = POLLIN};
        if (poll(&control, 1, POLL_MILLISECONDS) <= 0) {
            continue;
        }
        /* Input after a whole report can only be the end of the stream, and reads as 0 bytes. */
        ssize_t count = read(control.fd, (char *)&report + received, sizeof report - received);
        if (count <= 0) {
            return true;
        }
        received += (size_t)count;
        if (received == sizeof report) {
            process->report = report;
        }
    }
    return false;
}

void process_end(Process *process, double deadline) {
    if (process->supervisor == 0) {
        return;
    }
    wait_for_input(&process->control, 1, deadline);
    shutdown(process->control, SHUT_WR);
    bool exited = await_supervisor(process);
    if (!exited) {
        kill(process->supervisor, SIGKILL); /* On Linux, the agent dies with it. */
        exited = await_supervisor(process);
    }
    waitpid(process->supervisor, NULL, exited ? 0 : WNOHANG);
    process->supervisor = 0;
    close(process->control);
    if (process->listener.port != 0) {
        close_port(&process->listener);
    }
}

bool process_describe_exit(const Process *process, Error *description) {
    int status = process->report.status;
    if (WIFSIGNALED(status)) {
        error_set(description, "died of signal %d (%s)", WTERMSIG(status),
                  strsignal(WTERMSIG(status)));
    } else {
        error_set(description, "exited with status %d", WEXITSTATUS(status));
    }
    return process->report.left;
}

const char *process_stderr_tail(const Process *process, size_t room, size_t *length) {
    const char *tail = process->report.tail;
    *length = process->report.tail_length;
    while (*length > 0 && isspace((unsigned char)tail[*length - 1])) {
        --*length;
    }
    char escaped[4 * SUPERVISOR_TAIL_BYTES + 1];
    bool whole = process->report.tail_length < SUPERVISOR_TAIL_BYTES;
    for (size_t size;
         (size = strlen(text_escape(escaped, sizeof escaped, tail, *length))) > room;) {
        size_t dropped = (size - room + 3) / 4; /* An escaped byte takes four at most. */
        tail += dropped;
        *length -= dropped;
        whole = false;
    }
    const char *newline = whole ? NULL : memchr(tail, '\n', *length);
    if (newline != NULL) { /* The line before it has lost its start. */
        *length -= (size_t)(newline + 1 - tail);
        tail = newline + 1;
    }
    return tail;
}
