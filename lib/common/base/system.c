#include "common/base/system.h"

#include "common/base/random.h"

#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

double system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Reads up to two numbers from a control group's file. A word such as "max" reads as 0. */
static void read_numbers(const char *folder, const char *name, double numbers[2]) {
    char path[PATH_MAX + 32];
    char text[64] = "";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file != NULL) {
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        fclose(file);
    }
    char *rest;
    numbers[0] = strtod(text, &rest);
    numbers[1] = strtod(rest, NULL);
}

/* A group may run for `quota` microseconds in each `period`. */
static double quota_of_group(const char *folder, bool version_2) {
    double quota[2], period[2];
    read_numbers(folder, version_2 ? "cpu.max" : "cpu.cfs_quota_us", quota);
    if (version_2) {
        period[0] = quota[1];
    } else {
        read_numbers(folder, "cpu.cfs_period_us", period);
    }
    return quota[0] > 0 && period[0] > 0 ? quota[0] / period[0] : INFINITY;
}

/* Every group above limits it too. A container may see only its own group, at the top. */
static double quota_along_path(const char *root, const char *group, bool version_2) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s", root, version_2 ? "" : "/cpu");
    size_t top = strlen(folder);
    snprintf(folder + top, sizeof folder - top, "%s", group);
    double least = quota_of_group(folder, version_2);
    for (char *slash; (slash = strrchr(folder + top, '/')) != NULL;) {
        *slash = '\0';
        least = fmin(least, quota_of_group(folder, version_2));
    }
    return least;
}

double system_cpu_quota(const char *root) {
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    if (groups == NULL) {
        return INFINITY;
    }
    double least = INFINITY;
    while (fgets(line, sizeof line, groups) != NULL) { /* NUMBER:CONTROLLER,...:GROUP */
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        const char *group = strsep(&rest, "\n");
        for (const char *name; group != NULL && (name = strsep(&controllers, ",")) != NULL;) {
            if (*name == '\0' || strcmp(name, "cpu") == 0) { /* Version 2 names no controller. */
                least = fmin(least, quota_along_path(root, group, *name == '\0'));
            }
        }
    }
    fclose(groups);
    return least;
}

static int cpus_in_reach(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

/* A part of a CPU is not counted: a search that outruns the quota is stopped, and its clock is not.
 */
int system_cpu_count(void) {
    return (int)fmax(1, fmin(cpus_in_reach(), system_cpu_quota("")));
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

void system_lower_limit(int resource, uint64_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max = limit.rlim_cur < most ? limit.rlim_cur : most;
        setrlimit(resource, &limit);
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
