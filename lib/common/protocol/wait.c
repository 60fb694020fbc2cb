#include "common/protocol/wait.h"

#include "common/base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_POLL_MILLISECONDS = 60000 };

/* Every wait also watches this pipe. Nobody reads it, so one byte wakes them all for good. */
static int stop_pipe[2] = {-1, -1};
static atomic_bool stopped;
static atomic_int fatal_signal;

static int milliseconds_until(double deadline) {
    double milliseconds = ceil((deadline - system_seconds()) * 1000);
    return (int)fmax(0, fmin(milliseconds, LONGEST_POLL_MILLISECONDS));
}

int wait_for_input(const int descriptors[], int count, double deadline) {
    struct pollfd watched[WAIT_MAX_DESCRIPTORS + 1];
    for (int i = 0; i <= count; i++) {
        int descriptor = i < count ? descriptors[i] : stop_pipe[0];
        watched[i] = (struct pollfd){.fd = descriptor, .events = POLLIN};
    }
    for (;;) {
        int timeout = milliseconds_until(deadline);
        int ready = poll(watched, (nfds_t)count + 1, timeout);
        if (wait_is_stopped()) {
            return WAIT_STOPPED;
        }
        for (int i = 0; ready > 0 && i < count; i++) {
            if (watched[i].revents != 0) {
                return i;
            }
        }
        if (timeout == 0) {
            return WAIT_TIMED_OUT;
        }
    }
}

void wait_stop(void) {
    if (!atomic_exchange(&stopped, true)) {
        ssize_t written = write(stop_pipe[1], "", 1);
        (void)written; /* An empty pipe takes a byte. */
    }
}

bool wait_is_stopped(void) {
    return atomic_load(&stopped);
}

static void on_signal(int number) {
    int saved = errno;
    atomic_store(&fatal_signal, number);
    wait_stop();
    errno = saved;
}

static void catch_signal(int number) {
    struct sigaction action;
    sigaction(number, NULL, &action);
    if (number == SIGHUP && action.sa_handler == SIG_IGN) {
        return; /* under nohup */
    }
    action = (struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

bool wait_stop_on_signals(Error *error) {
    if (pipe(stop_pipe) != 0) {
        return error_set(error, "cannot make a pipe: %s", strerror(errno));
    }
    fcntl(stop_pipe[0], F_SETFD, FD_CLOEXEC);
    fcntl(stop_pipe[1], F_SETFD, FD_CLOEXEC);
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    catch_signal(SIGHUP);
    return true;
}

void wait_die_if_signalled(void) {
    int number = atomic_load(&fatal_signal);
    if (number != 0) {
        signal(number, SIG_DFL);
        raise(number);
    }
}
