/* A stop by a signal ends with SIGCONT. A sleep or a freeze sends nothing, so a heartbeat thread
 * reads a clock that runs on through both, and a gap between two readings is a pause. */
#include "servt/process/pause.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>
#include <unistd.h>

enum { HEARTBEAT_MICROSECONDS = 100000, HEARTBEAT_STACK_BYTES = 256 * 1024 };

/* Far more than a busy machine keeps a waking thread waiting. */
#define LEAST_GAP_SECONDS 0.6

/* Not the time of day, which may be stepped. Where there is no CLOCK_BOOTTIME, as on macOS,
 * CLOCK_MONOTONIC counts sleep. */
#ifdef CLOCK_BOOTTIME
#define SLEEPLESS_CLOCK CLOCK_BOOTTIME
#else
#define SLEEPLESS_CLOCK CLOCK_MONOTONIC
#endif

static atomic_long pauses;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static double last_beat; /* 0 while there is no heartbeat, without which gaps mean nothing */

static void on_continue(int number) {
    (void)number;
    atomic_fetch_add(&pauses, 1);
}

static void look_for_gap(bool starts_heartbeat) {
    pthread_mutex_lock(&lock);
    struct timespec time;
    clock_gettime(SLEEPLESS_CLOCK, &time);
    double now = (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
    if (last_beat > 0 && now - last_beat > LEAST_GAP_SECONDS) {
        atomic_fetch_add(&pauses, 1);
    }
    if (last_beat > 0 || starts_heartbeat) {
        last_beat = now;
    }
    pthread_mutex_unlock(&lock);
}

static void *beat(void *unused) {
    for (;;) {
        usleep(HEARTBEAT_MICROSECONDS);
        look_for_gap(false);
    }
    return unused;
}

static void start_watching(void) {
    struct sigaction action = {.sa_handler = on_continue, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGCONT, &action, NULL);

    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, HEARTBEAT_STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    look_for_gap(pthread_create(&thread, &attributes, beat, NULL) == 0);
    pthread_attr_destroy(&attributes);
}

long pause_count(void) {
    pthread_once(&once, start_watching);
    look_for_gap(false); /* The caller may wake before the heartbeat does. */
    return atomic_load(&pauses);
}
