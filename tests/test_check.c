/* servt check, on agents whose faults are known. */
#include "support/run.h"

#include <setjmp.h>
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
    Run nine = check("-t 1.9 0 --budget 1000", "no-nine");
    Run spin = check("--budget 0", "spin");
    expect(newline, 1, LOSES "the newline after a move", "waits for ever");
    expect(nine, 1, LOSES "a board with only cell 9 free", "did not reply");
    expect(spin, 0, "  - leaving at the end\n      It was still running", UNTIDY);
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
    expect(run_start("\"$SERVT\" check --budget 0 'python3 docs/example_agent.py'"), 0,
           "Verdict: it will survive the course's server.\n", "several games on one connection");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_sound_agent_meets_everything),
        cmocka_unit_test(test_what_loses_games_fails_the_check),
        cmocka_unit_test(test_hangs_are_told_apart),
        cmocka_unit_test(test_lesser_faults_pass_with_a_warning),
        cmocka_unit_test(test_the_documented_example_passes),
    };
    return cmocka_run_group_tests_name("check", tests, NULL, NULL);
}
