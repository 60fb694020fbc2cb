/* servt check, on agents whose faults are known. */
#include "common/game/nineboard.h"
#include "servt/referee/patience.h"
#include "support/run.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#define LOSES "Loses games:\n  - "
#define LOSES_IN_SERIES "(servt -n):\n  - "
#define UNTIDY "Only untidy:\n  - "

static Run check(const char *options, const char *habit) {
    return run_start("\"$SERVT\" check %s '\"$QUIRKY\" %s'", options, habit);
}

static void expect(Run run, int status, const char *finding, const char *detail) {
    run_finish(&run);
    assert_contains(run.out, finding);
    assert_contains(run.out, detail);
    assert_int_equal(run.status, status);
    run_free(&run);
}

static void test_a_sound_agent_meets_everything(void **state) {
    (void)state;
    Run run = check("--budget 1000", "plain");
    run_finish(&run);
    assert_null(strstr(run.out, "Not reached"));
    assert_null(strstr(run.out, "Loses"));
    assert_contains(run.out, "Verdict: it will survive the course's server.\n");
    assert_int_equal(run.status, 0);
    run_free(&run);
}

static void test_what_loses_games_fails_the_check(void **state) {
    (void)state;
    expect(check("", "dead"), 1, LOSES "connecting", "cannot find my weights");
    expect(check("", "crash"), 1, LOSES "playing X", "\\x1b[2Jsomething broke");
    expect(check("", "illegal"), 1, "\n  - playing O", "'0'");
    expect(check("", "double"), 1, LOSES "playing X", "extra move");
}

/* Each must wait out a clock, so they run together. */
static void test_hangs_are_told_apart(void **state) {
    (void)state;
    Run newline = check("-t 0.9 0", "no-newline");
    Run nine = check("-t 9999 0 --budget 1000", "no-nine");
    Run hang = check("-t 0.1 0", "hang");
    Run spin = check("--budget 0", "spin");
    Run slow = check("-t 1.9 0", "slow");
    Run joined = check("-t 0.9 0", "one-read");
    expect(slow, 1, LOSES "time used", "It is too slow: that move took ");
    expect(joined, 1, LOSES "lines that arrive joined", "read line by line");
    expect(newline, 1, LOSES "the newline after a move", "waits for ever");
    expect(nine, 1, LOSES "a board with only cell 9 free", "where only cell 9 is free");
    expect(hang, 1, LOSES "playing X", "No move had come after");
    expect(spin, 0, "  - leaving at the end\n      It was still running", UNTIDY);
}

/* The idle agent's clock would last for hours. */
static void test_an_idle_agent_is_told_from_a_thinking_one(void **state) {
    (void)state;
#ifndef __linux__
    skip();
#endif
    Run idle = check("-t 9999 0", "hang");
    expect(idle, 1, LOSES "playing X", "It was idle, not thinking");
    GameRecord record = {0};
    assert_true(position_parse(&record.position, &NINEBOARD, "551", NULL));
    assert_false(patience_runs_out(&record, &record.position, 60, 0));
    record.microseconds[2] = 10000000;
    assert_false(patience_runs_out(&record, &record.position, 20, 20));
}

static void test_a_forfeit_in_a_lost_position_gets_its_cause(void **state) {
    (void)state;
    if (!run_has("python3")) {
        skip();
    }
    expect(
        run_start("sed 's/ or safe or free/ or safe/' docs/example_agent.py >\"$SCRATCH/a.py\" && "
                  "\"$SERVT\" check --budget 1000 'python3 \"$SCRATCH/a.py\"'"),
        1, "where every move loses within 2 moves", "IndexError");
}

static void test_the_cause_comes_first_with_stderr_on_its_own_lines(void **state) {
    (void)state;
    expect(run_start("\"$SERVT\" check 'sh -c \"seq 9999 >&2; echo \\\"  at x\\\" >&2\"'"), 1,
           "a move.\n\n" LOSES "connecting", "\n        9999\n          at x\n\nNot reached");
}

static void test_the_verdict_names_what_was_not_reached(void **state) {
    (void)state;
    Run run = check("--budget 0", "no-nine");
    run_finish(&run);
    const char *verdict = strstr(run.out, "Verdict");
    assert_non_null(verdict);
    assert_contains(verdict, "not reached: a board with only cell 9 free");
    assert_contains(verdict, "--budget 60");
    assert_null(strstr(verdict, "will survive"));
    run_free(&run);
}

static void test_ctrl_c_gives_the_findings_so_far(void **state) {
    (void)state;
    Run run = run_start("cd \"$SCRATCH\"; exec \"$SERVT\" check -t 999 0 'sh -c \"mkdir first && "
                        "exec $QUIRKY plain -p {port}; mkdir second; exec sleep 600\"'");
    run_expect(0, "", "until test -d \"$SCRATCH/second\"; do sleep 0.01; done");
    kill(run.pid, SIGINT);
    expect(run, 128 + SIGINT, "  - playing X (third_move, next_move)\n  - lines that",
           "Verdict: none, as the check was stopped");
}

/* An agent that fails once, the first time that it is started, just after it does that. */
static Run check_after(const char *deed) {
    return run_start("cd \"$(mktemp -d \"$SCRATCH/XXXXXX\")\"; export CHECKER=$$; "
                     "exec \"$SERVT\" check --budget 0 'sh -c \"mkdir first 2>/dev/null && "
                     "%s && exit 1; exec $QUIRKY plain -p {port}\"'",
                     deed);
}

/* A try is made again after load or a pause. Only a pause can be had on demand: SIGCONT is one. */
static void test_a_disturbed_try_leaves_no_finding(void **state) {
    (void)state;
    expect(check_after("true"), 1, LOSES "connecting", "Verdict");
    expect(check_after("kill -CONT $CHECKER"), 0, "Fine:\n", "  - connecting");
}

static void test_lesser_faults_pass_with_a_warning(void **state) {
    (void)state;
    expect(check("--budget 0", "one-game"), 0, LOSES_IN_SERIES "several games",
           "one game at a time");
    expect(check("--budget 0", "answers-last"), 0, LOSES_IN_SERIES "losing", "extra move");
    expect(check("--budget 0", "exit-1"), 0, UNTIDY, "exited with status 1");
}

static void test_the_documented_example_passes(void **state) {
    (void)state;
    if (!run_has("python3")) {
        skip();
    }
    expect(run_start("\"$SERVT\" check --budget 0 'python3 docs/example_agent.py'"), 0, "Fine:\n",
           "several games on one connection");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_sound_agent_meets_everything),
        cmocka_unit_test(test_what_loses_games_fails_the_check),
        cmocka_unit_test(test_hangs_are_told_apart),
        cmocka_unit_test(test_an_idle_agent_is_told_from_a_thinking_one),
        cmocka_unit_test(test_a_forfeit_in_a_lost_position_gets_its_cause),
        cmocka_unit_test(test_the_cause_comes_first_with_stderr_on_its_own_lines),
        cmocka_unit_test(test_the_verdict_names_what_was_not_reached),
        cmocka_unit_test(test_ctrl_c_gives_the_findings_so_far),
        cmocka_unit_test(test_a_disturbed_try_leaves_no_finding),
        cmocka_unit_test(test_lesser_faults_pass_with_a_warning),
        cmocka_unit_test(test_the_documented_example_passes),
    };
    return cmocka_run_group_tests_name("check", tests, NULL, NULL);
}
