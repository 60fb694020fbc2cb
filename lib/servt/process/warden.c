#include "servt/process/warden.h"

#include "common/base/memory.h"
#include "common/base/system.h"
#include "common/base/text.h"
#include "servt/process/caps.h"
#include "servt/process/handover.h"
#include "servt/process/shell.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#define CHECK_SECONDS 0.1
#define SHIMS "/dev/shm/.servt"

/* Nothing inside may trace the warden, or read its descriptors. */
static void protect_self(void) {
#ifdef __linux__
    prctl(PR_SET_NAME, WARDEN_NAME);
    prctl(PR_SET_DUMPABLE, 0);
#endif
}

static bool hand_over(int channel, int port, Error *error) {
    Listener listener = {0};
    if (port != 0 && !net_listen(&listener, NULL, port, error)) {
        return false;
    }
    bool sent = handover_send(channel, HANDOVER_READY, &listener) ||
                error_set(error, "cannot reach the referee: %s", strerror(errno));
    net_stop_listening(&listener);
    close(channel);
    return sent;
}

/* Java lets its heap grow to a quarter of the machine's memory, which may be over the cap. It
 * announces any variable that says otherwise, so a script before it on the PATH does. */
static void fit_java(void) {
    char java[PATH_MAX];
    char *path;
    if (!system_find_program("java", java) || mkdir(SHIMS, 0700) != 0 ||
        asprintf(&path, SHIMS ":%s", getenv("PATH")) < 0) {
        return;
    }
    FILE *shim = fopen(SHIMS "/java", "we");
    if (shim != NULL) {
        fputs("#!/bin/sh\nexec ", shim);
        text_write_shell_word(shim, java);
        fprintf(shim, " -XX:MaxRAM=%dm -XX:MaxRAMPercentage=50 \"$@\"\n", CAP_MEMORY_MEGABYTES);
        fchmod(fileno(shim), 0700);
        fclose(shim);
        setenv("PATH", path, 1);
    }
    free(path);
}

/* If the machine runs out of memory, the sandbox should die before anything else does. */
static void volunteer_for_oom_killer(void) {
    FILE *score = fopen("/proc/self/oom_score_adj", "we");
    if (score != NULL) {
        fputs("1000", score);
        fclose(score);
    }
}

/* Returns the child's id, or -1. */
static pid_t start(char **command) {
    pid_t child = caps_fork();
    if (child != 0) {
        return child;
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execvp(command[0], command);
    bool absent = errno == ENOENT;
    error_warn("%s%s%s", command[0], absent ? WARDEN_NOT_FOUND : ": ",
               absent ? "" : strerror(errno));
    _exit(absent ? SHELL_NOT_FOUND : SHELL_CANNOT_RUN);
}

static void wake(int number) {
    (void)number;
}

/* With `lingers`, a command that succeeds may leave the playing to processes that it started. */
static int watch(pid_t child, bool lingers) {
    sigset_t none;
    sigemptyset(&none);
    for (double check_at = system_seconds() + CHECK_SECONDS;;) {
        int status;
        pid_t dead;
        while ((dead = waitpid(-1, &status, WNOHANG)) > 0) {
            if (dead == child && (status != 0 || !lingers)) {
                return WIFSIGNALED(status) ? SHELL_SIGNALLED + WTERMSIG(status)
                                           : WEXITSTATUS(status);
            }
        }
        if (dead < 0) {
            return EXIT_SUCCESS;
        }
        if (system_seconds() >= check_at) {
            Error excess;
            if (!caps_check(&excess)) {
                kill(-1, SIGKILL);
                error_warn("stopped, as %s", excess.text);
                return EXIT_FAILURE;
            }
            check_at = system_seconds() + CHECK_SECONDS;
        }
        pselect(0, NULL, NULL, NULL, &(struct timespec){.tv_nsec = (long)(CHECK_SECONDS * 1e9)},
                &none);
    }
}

static int run(char **command, bool lingers, Error *error) {
    pid_t child = start(command);
    if (child < 0) {
        error_set(error, "cannot start a process: %s", strerror(errno));
        return -1;
    }
    return watch(child, lingers);
}

int warden_run(char **command, int channel, int port, Error *error) {
    if (getpid() != 1) { /* Anywhere else, kill(-1) would end all of the user's processes. */
        error_set(error, "the warden runs only as the first process of a sandbox");
        return -1;
    }
    volunteer_for_oom_killer();
    protect_self();
    if (channel >= 0 && !hand_over(channel, port, error)) {
        return -1;
    }
    fit_java();
    system_lower_limit(RLIMIT_FSIZE, (uint64_t)CAP_FILE_MEGABYTES * MEGABYTE);
    system_lower_limit(RLIMIT_CORE, 0);
    sigset_t deaths;
    sigemptyset(&deaths);
    sigaddset(&deaths, SIGCHLD);
    sigprocmask(SIG_BLOCK, &deaths, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);

    char contents[] = WARDEN_ORIGINAL "/.";
    char *copy[] = {"/bin/cp", "-RPp", contents, ".", NULL};
    int status = access(WARDEN_ORIGINAL, F_OK) == 0 ? run(copy, false, error) : 0;
    return status != 0 ? status : run(command, port != 0, error);
}
