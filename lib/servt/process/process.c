#include "servt/process/process.h"

#include "common/base/system.h"
#include "common/protocol/wait.h"
#include "servt/process/output_log.h"
#include "servt/process/pause.h"
#include "servt/process/scratch.h"
#include "servt/process/shell.h"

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

static bool open_pair(int ends[2]) {
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return false;
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

static pid_t fork_supervisor(const SupervisorJob *job, int control, int handover) {
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    pid_t supervisor = fork();
    if (supervisor == 0) {
        supervisor_run(job, control, handover);
    }
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return supervisor;
}

static bool start_supervisor(Process *process, const SupervisorJob *job, Error *error) {
    if (job->log_path != NULL && !output_log_create(job->log_path, error)) {
        return false;
    }
    int control[2] = {-1, -1};
    int handover[2] = {-1, -1};
    pid_t supervisor = open_pair(control) && open_pair(handover)
                           ? fork_supervisor(job, control[1], handover[1])
                           : -1;
    int failure = errno;
    close(control[1]);
    close(handover[1]);
    if (supervisor < 0) {
        close(control[0]);
        close(handover[0]);
        return error_set(error, "cannot start a process: %s", strerror(failure));
    }
    process->supervisor = process->usage.root = supervisor;
    process->control = control[0];
    process->handover = handover[0];
    process->started = process->usage.read_at = system_seconds();
    return true;
}

bool process_start_script(Process *process, const char *script, const char *folder,
                          const char *log_path, Error *error) {
    *process = (Process){0};
    SupervisorJob job = {
        .script = script, .folder = folder, .log_path = log_path, .is_build = true};
    return start_supervisor(process, &job, error);
}

static bool start_agent(Process *process, const Launch *launch, Error *error) {
    Scratch scratch;
    bool fresh = launch->scratch != NULL;
    if (fresh && !scratch_make(&scratch, launch->scratch, launch->folder, error)) {
        return false;
    }
    char *script =
        launch_script(launch, process->listener.port, fresh ? scratch.temporary : NULL, error);
    SupervisorJob job = {.script = script,
                         .folder = fresh ? scratch.copy : launch->folder,
                         .show_output = launch->show_output,
                         .log_path = launch->log_path,
                         .scratch = fresh ? scratch.root : NULL,
                         .cpu = launch->cpu};
    bool started = script != NULL && start_supervisor(process, &job, error);
    free(script);
    if (fresh && !started) {
        scratch_remove(scratch.root);
    }
    return started;
}

bool process_start(Process *process, const Launch *launch, Error *error) {
    double patience =
        launch->connect_seconds > 0 ? launch->connect_seconds : LAUNCH_CONNECT_SECONDS;
    *process = (Process){.connect_seconds = patience};
    if (!open_port(&process->listener, launch->port, error)) {
        return false;
    }
    bool started = start_agent(process, launch, error);
    if (!started) {
        close_port(&process->listener);
    }
    return started;
}

static void take_handover(Process *process) {
    HandoverStage stage = handover_receive(process->handover, &process->listener);
    process->stage = stage != HANDOVER_NONE ? stage : process->stage;
    if (stage != HANDOVER_STARTING) {
        close(process->handover);
        process->handover = -1;
    }
}

/* Waits until something connects, which gives true, or it ends or the deadline passes. */
static bool await_event(Process *process, double deadline, bool *ended) {
    for (;;) {
        const Listener *listener = &process->listener;
        int watched[NET_MAX_ADDRESSES + 2] = {process->handover};
        memcpy(watched + 1, listener->descriptors, sizeof listener->descriptors);
        watched[1 + listener->count] = process->control;
        int ready = wait_for_input(watched, listener->count + 2, deadline);
        if (ready != 0) {
            *ended = ready == WAIT_STOPPED || ready == 1 + listener->count;
            return ready > 0 && !*ended;
        }
        take_handover(process);
    }
}

/* As await_event, until it has had so many seconds. After a pause it has them all again. */
static bool await_fairly(Process *process, double seconds) {
    Usage *usage = &process->usage;
    long pauses = pause_count();
    for (double since = process->started;;) {
        double fair_end = since + seconds + usage->withheld;
        double end = fmin(fair_end, since + usage_longest_wait(seconds));
        bool ended;
        bool connects = await_event(process, fmin(end, usage_next_update(since)), &ended);
        if (connects || ended) {
            return connects;
        }
        usage_update(usage);
        if (pause_count() != pauses) {
            pauses = pause_count();
            usage_start_span(usage);
            since = system_seconds();
        }
        double waited = usage->read_at - since;
        bool had_its_time = waited - usage->withheld >= seconds;
        if (had_its_time || waited >= usage_longest_wait(seconds)) {
            process->starved = !had_its_time;
            return await_event(process, WAIT_NOT_AT_ALL, &ended);
        }
    }
}

int process_accept(Process *process) {
    while (await_fairly(process, process->connect_seconds)) {
        int accepted = net_accept(&process->listener, WAIT_NOT_AT_ALL);
        if (accepted != WAIT_TIMED_OUT) {
            return accepted;
        }
    }
    return wait_is_stopped() ? WAIT_STOPPED : WAIT_TIMED_OUT;
}

void process_await(Process *process, double seconds) {
    await_fairly(process, seconds);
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
    process->supervisor = process->usage.root = 0;
    close(process->control);
    close(process->handover);
    if (process->listener.port != 0) {
        close_port(&process->listener);
    }
}

bool process_check_start(const Process *process, Error *error) {
    if (process->report.refused) {
        return error_set(error, "cannot start a process: too many processes, or too little memory");
    }
    if (process->stage == HANDOVER_STARTING && process->report.left) {
        Error cause;
        process_describe_failure(process, &cause);
        return error_set(error, "the sandbox did not start: %s", cause.text);
    }
    return true;
}

bool process_was_not_found(const Process *process) {
    int status = process->report.status;
    return WIFEXITED(status) && WEXITSTATUS(status) == SHELL_NOT_FOUND;
}

/* The signal that ended it, or 0. A sandbox can tell of one only as a shell does. */
static int fatal_signal(const Process *process) {
    int status = process->report.status;
    if (WIFSIGNALED(status)) {
        return WTERMSIG(status);
    }
    int number = WEXITSTATUS(status) - SHELL_SIGNALLED;
    return process->stage == HANDOVER_READY && number > 0 && number <= SIGSYS ? number : 0;
}

bool process_describe_exit(const Process *process, Error *description) {
    int number = fatal_signal(process);
    if (number != 0) {
        error_set(description, "died of signal %d (%s)", number, strsignal(number));
    } else {
        error_set(description, "exited with status %d", WEXITSTATUS(process->report.status));
    }
    return process->report.left;
}

bool process_has_failed(const Process *process) {
    int number = fatal_signal(process);
    return process->report.status != 0 && (number == 0 || number == SIGABRT);
}

void process_describe_failure(const Process *process, Error *description) {
    char note[sizeof description->text];
    ForfeitNote parts =
        digest_split_note(digest_note(&process->report.digest, true, note, sizeof note));
    process_describe_exit(process, description);
    if (parts.error[0] != '\0') {
        error_set(description, "%s", parts.error);
    }
}
