#include "common/base/system.h"

#include "common/base/random.h"

#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

double system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int system_cpu_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

uint64_t system_seed(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t nanoseconds = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    return random_mix(nanoseconds) ^ (uint64_t)getpid();
}

bool system_find_program(const char *name, char path[PATH_MAX]) {
    const char *folders = getenv("PATH");
    for (folders = folders != NULL ? folders : "/usr/bin:/bin";; folders++) {
        int length = (int)strcspn(folders, ":");
        snprintf(path, PATH_MAX, "%.*s%s%s", length, folders, length > 0 ? "/" : "", name);
        if (access(path, X_OK) == 0) {
            return true;
        }
        folders += length;
        if (*folders == '\0') {
            return false;
        }
    }
}

static void do_nothing(int signal_number) {
    (void)signal_number;
}

/* A handler, as children would inherit SIG_IGN. */
void system_survive_write_signals(void) {
    struct sigaction action = {.sa_handler = do_nothing};
    sigaction(SIGXFSZ, &action, NULL);
    sigaction(SIGPIPE, &action, NULL);
}
