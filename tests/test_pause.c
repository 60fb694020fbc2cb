/* A referee or a supervisor that is stopped costs no agent a game, and hangs nothing. */
#include "servt/process/pause.h"
#include "support/run.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <cmocka.h>

/* Runs servt so that the agent STOPS can stop it once, for longer than a clock of 1.5 s. */
#define SERVT_TO_STOP(mark)                                                                        \
    "cd \"$SCRATCH\"; export QUIRKY_REFEREE=$$ QUIRKY_MARK=" mark "; exec \"$SERVT\" "
#define STOPS "'\"$QUIRKY\" stops-referee'"

/* A laptop's sleep sends no signal, so the child ignores the one that it gets here. */
static void a_pause_without_a_signal_is_noticed(void **state) {
    (void)state;
    pid_t child = fork();
    if (child == 0) {
        long before = pause_count();
        signal(SIGCONT, SIG_IGN);
        raise(SIGSTOP);
        _exit(pause_count() != before);
    }
    int status;
    assert_int_equal(waitpid(child, &status, WUNTRACED), child);
    usleep(700000);
    kill(child, SIGCONT);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(WEXITSTATUS(status), 1);
}

#ifdef __linux__
#include <sys/syscall.h>

/* Takes the place of libc's: the time of day leaps ten seconds at each look. */
int clock_gettime(clockid_t clock, struct timespec *time) { /* NOLINT: its names are reserved. */
    static atomic_long leaps;
    int status = (int)syscall(SYS_clock_gettime, clock, time);
    time->tv_sec += clock == CLOCK_REALTIME ? 10 * atomic_fetch_add(&leaps, 1) : 0;
    return status;
}
#endif

static void a_step_of_the_time_of_day_is_no_pause(void **state) {
    (void)state;
    long before = pause_count();
    for (int looks = 0; looks < 100; looks++) {
        pause_count();
    }
    assert_in_range(pause_count() - before, 0, 10);
}

static void expect_no_timeout(Run *run, const char *out) {
    run_finish(run);
    assert_int_equal(run->status, 0);
    assert_contains(run->out, out);
    assert_null(strstr(run->out, "(timeout)\n"));
}

static void nobody_loses_on_time_while_the_referee_is_stopped(void **state) {
    (void)state;
    Run match = run_start(SERVT_TO_STOP("1") "match " STOPS " random -t 1.5 0 --jobs 1 "
                                             "--shard 1/15 --out games.csv");
    Run plain = run_start(SERVT_TO_STOP("2") "--x-player " STOPS " --o-player random -t 1.5 0");
    Run check = run_start(SERVT_TO_STOP("3") "check " STOPS " -t 1.5 0 --budget 0");
    expect_no_timeout(&match, "2 games");
    expect_no_timeout(&plain, "(triple)");
    expect_no_timeout(&check, "Fine:");
    assert_contains(match.err, "the games in progress are played again");
    run_expect(0, "2\n", "cd \"$SCRATCH\" && rmdir 1 2 3 && grep -c ,triple, games.csv");
    run_free(&match);
    run_free(&plain);
    run_free(&check);
}

#define STOPS_SUPERVISOR(habit) "'sh -c \"kill -STOP \\$PPID; exec $QUIRKY " habit " -p {port}\"'"

static void a_stopped_supervisor_does_not_hang_a_match(void **state) {
    (void)state;
    run_expect(0, "2 games", "\"$SERVT\" match " STOPS_SUPERVISOR("plain") " random --shard 1/15");
}

static void interrupt_once_connected(Run run) {
    run_await(&run, "\n\n");
    kill(run.pid, SIGINT);
    run_finish(&run);
    assert_int_equal(run.status, 128 + SIGINT);
    run_free(&run);
}

static void no_supervisor_holds_up_ctrl_c(void **state) {
    (void)state;
    interrupt_once_connected(
        run_start("exec \"$SERVT\" --x-player random --o-player " STOPS_SUPERVISOR("hang")));
    /* This one is stuck copying its agent's output to a pipe that nobody reads. */
    interrupt_once_connected(run_start(
        "cd \"$SCRATCH\"; mkfifo unread; exec \"$SERVT\" --x-player random --o-player "
        "'sh -c \"head -c 80000 /dev/zero | tr -c x x; echo; exec $QUIRKY hang -p {port}\"' "
        "2<>unread"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pause_without_a_signal_is_noticed),
        cmocka_unit_test(a_step_of_the_time_of_day_is_no_pause),
        cmocka_unit_test(nobody_loses_on_time_while_the_referee_is_stopped),
        cmocka_unit_test(a_stopped_supervisor_does_not_hang_a_match),
        cmocka_unit_test(no_supervisor_holds_up_ctrl_c),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
