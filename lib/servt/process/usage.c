#include "servt/process/usage.h"

#include "common/base/system.h"
#include "servt/process/procfs.h"
#include "servt/process/warden.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define SHORTEST_UPDATE_SECONDS 0.02
#define LONGEST_UPDATE_SECONDS 0.25

/* A reading this recent will do to start a span. A new one costs more than a fast agent's move. */
#define FRESH_SECONDS 0.005

/* A tree that runs for less of its own time than this is idle: Java's timers tick even then. */
#define IDLE_SHARE 0.25

/* Of /proc/PID/stat, counted from the state: the CPU time of the children that it has reaped. */
enum { REAPED_USER_FIELD = 13, MOST_PROCESSES = 1024 };

/* One walk over the tree. */
typedef struct {
    const Usage *last;
    double interval; /* since the last; 0 to look for no waits in progress */
    double cpu, wanted;
    int thread_count, process_count;
    ThreadUsage threads[USAGE_MAX_THREADS];
    pid_t processes[MOST_PROCESSES];
} Reading;

/* In a stat file. The name before it may hold anything. */
static const char *find_state(const ProcFile *stat) {
    const char *end_of_name = strrchr(stat->text, ')');
    return end_of_name != NULL && end_of_name[1] != '\0' ? end_of_name + 2 : "";
}

static double reaped_cpu(const ProcFile *stat) {
    const char *field = find_state(stat);
    for (int i = 0; i < REAPED_USER_FIELD && field != NULL; i++) {
        field = *field != '\0' ? strchr(field + 1, ' ') : NULL;
    }
    char *rest;
    double user = strtod(field != NULL ? field : "", &rest);
    return (user + strtod(rest, NULL)) / (double)sysconf(_SC_CLK_TCK);
}

/* Of all its threads, also those that have ended. */
static double own_cpu(pid_t process) {
    struct timespec time = {0};
#ifdef __linux__
    clockid_t clock;
    if (clock_getcpuclockid(process, &clock) == 0) {
        clock_gettime(clock, &time);
    }
#endif
    (void)process;
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* A schedstat file holds the nanoseconds run, and then those waited. */
static double parse_schedstat(const ProcFile *file, double *waited) {
    char *rest;
    double ran = strtod(file->text, &rest) * 1e-9;
    *waited = strtod(rest, NULL) * 1e-9;
    return ran;
}

static const ThreadUsage *find_thread(const Usage *usage, pid_t id) {
    for (int i = 0; i < usage->thread_count; i++) {
        if (usage->threads[i].id == id) {
            return &usage->threads[i];
        }
    }
    return NULL;
}

static void read_thread(Reading *reading, pid_t process, pid_t id) {
    ProcFile file;
    if (reading->thread_count == USAGE_MAX_THREADS ||
        !procfs_read(&file, "%d/task/%d/schedstat", process, id)) {
        return;
    }
    double waited;
    double ran = parse_schedstat(&file, &waited);
    const ThreadUsage *before = find_thread(reading->last, id);
    ThreadUsage thread = {.id = id, .runnable = ran + waited};
    /* A thread that is new or has slept goes on from the neediest, as each compiler of a build
     * follows the last. */
    if (before == NULL) {
        thread.offset = reading->last->span_wanted;
    } else if (thread.runnable > before->runnable || reading->interval == 0) {
        thread.offset = before->offset;
    } else if (procfs_read(&file, "%d/task/%d/stat", process, id) && *find_state(&file) == 'R') {
        thread.offset = before->offset;
        thread.pending = before->pending + reading->interval;
    } else {
        thread.offset = reading->last->span_wanted - thread.runnable;
    }
    reading->wanted = fmax(reading->wanted, thread.offset + thread.runnable + thread.pending);
    reading->threads[reading->thread_count++] = thread;
}

static void add_children(Reading *reading, pid_t process, pid_t thread) {
    ProcFile file;
    procfs_read(&file, "%d/task/%d/children", process, thread);
    char *rest = file.text;
    for (long child; (child = strtol(rest, &rest, 10)) > 0 && *rest == ' ' &&
                     reading->process_count < MOST_PROCESSES;) {
        reading->processes[reading->process_count++] = (pid_t)child;
    }
}

static void read_process(Reading *reading, pid_t process) {
    ProcFile stat;
    procfs_read(&stat, "%d/stat", process);
    reading->cpu += own_cpu(process) + reaped_cpu(&stat);
    /* It wakes by the clock, and so waits for a CPU even while the agent sleeps. */
    bool is_warden = strstr(stat.text, "(" WARDEN_NAME ")") != NULL;
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    DIR *threads = opendir(path);
    for (pid_t thread; (thread = procfs_next_number(threads)) > 0;) {
        if (!is_warden) {
            read_thread(reading, process, thread);
        }
        add_children(reading, process, thread);
    }
    if (threads != NULL) {
        closedir(threads);
    }
}

static void read_tree(Usage *usage, double interval) {
    Reading reading = {.last = usage,
                       .interval = interval,
                       .wanted = usage->span_wanted,
                       .process_count = usage->root > 0,
                       .processes = {usage->root}};
    for (int i = 0; i < reading.process_count; i++) {
        read_process(&reading, reading.processes[i]);
    }
    double gained = fmax(0, reading.cpu - usage->cpu); /* A process may end under our eyes. */
    usage->cpu += gained;
    usage->span_cpu += gained;
    usage->span_wanted = reading.wanted;
    usage->known |= reading.thread_count > 0;
    usage->thread_count = reading.thread_count;
    memcpy(usage->threads, reading.threads, sizeof usage->threads);
}

void usage_start_span(Usage *usage) {
    if (usage->thread_count == 0 || system_seconds() - usage->read_at > FRESH_SECONDS) {
        read_tree(usage, 0);
        usage->read_at = system_seconds();
    }
    for (int i = 0; i < usage->thread_count; i++) {
        usage->threads[i].offset = -usage->threads[i].runnable;
    }
    usage->span_cpu = usage->span_wanted = usage->withheld = usage->idle = 0;
}

void usage_update(Usage *usage) {
    double interval = system_seconds() - usage->read_at;
    double cpu = usage->cpu;
    double withheld = usage->withheld;
    usage->read_at += interval;
    read_tree(usage, interval);
    usage->withheld = fmax(0, usage->span_wanted - usage->span_cpu);
    double own_time = interval - (usage->withheld - withheld);
    usage->idle =
        usage->known ? fmax(0, usage->idle + own_time - (usage->cpu - cpu) / IDLE_SHARE) : 0;
}

double usage_next_update(double since) {
    double now = system_seconds();
    return now + fmin(fmax((now - since) / 8, SHORTEST_UPDATE_SECONDS), LONGEST_UPDATE_SECONDS);
}

double usage_longest_wait(double seconds) {
    return seconds + fmax(10, 2 * seconds);
}

double usage_own_delay(void) {
    ProcFile file;
    procfs_read(&file, "thread-self/schedstat");
    double waited;
    parse_schedstat(&file, &waited);
    return waited;
}
