/* Matches between agents with other people's habits, and with faults. */
#include "common/results/reader.h"
#include "support/files.h"
#include "support/run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define NO_FORFEIT CAUSE_COUNT

typedef struct {
    const char *name;
    Cause forfeit; /* by which it loses each of its games */
    const char *note;
} Expected;

static void check_game(const ResultRow *row, const Expected expected[], int count) {
    Side side = strcmp(row->names[SIDE_X], "random") == 0 ? SIDE_O : SIDE_X;
    int i = 0;
    while (i < count - 1 && strcmp(expected[i].name, row->names[side]) != 0) {
        i++;
    }
    assert_string_equal(row->names[side], expected[i].name);
    if (expected[i].forfeit == NO_FORFEIT) {
        assert_string_equal(row->note, "");
        assert_false(cause_is_forfeit(row->cause));
    } else {
        assert_string_equal(cause_name(row->cause), cause_name(expected[i].forfeit));
        assert_int_equal(row->outcome, outcome_win_for(side_other(side)));
        assert_contains(row->note, expected[i].note);
    }
}

static void check_results(const char *path, const Expected expected[], int count) {
    Error error;
    ResultsReader *reader = results_open(path, &error);
    assert_non_null(reader);
    int games = 0;
    for (const ResultRow *row; results_next(reader, &row, &error) == RESULTS_ROW; games++) {
        check_game(row, expected, count);
    }
    results_close(reader);
    assert_int_equal(games, 2 * count);
}

/* Each entrant plays a pair of games against `random`. */
static void check_gauntlet(const char *arguments, const Expected expected[], int count) {
    files_write("opening", "55\n");
    const char *results = files_write("results.csv", "");
    Run run = run_shell("QUIRKY_PIDS=\"$SCRATCH/pids\" \"$SERVT\" match --gauntlet random %s "
                        "--openings \"$SCRATCH/opening\" --out \"$SCRATCH/results.csv\" --jobs 8",
                        arguments);
    assert_int_equal(run.status, 0);
    assert_null(strchr(run.out, '\033'));
    assert_null(strchr(run.err, '\033'));
    run_free(&run);
    check_results(results, expected, count);
}

/* The entrants are the habits of tests/agents/quirky.c. */
static void check_habits(const char *options, const Expected expected[], int count) {
    char arguments[2048];
    char *end = stpcpy(arguments, options);
    for (int i = 0; i < count; i++) {
        end += sprintf(end, " %s='\"$QUIRKY\" %s'", expected[i].name, expected[i].name);
    }
    check_gauntlet(arguments, expected, count);
    Run pids = run_shell("cat \"$SCRATCH/pids\" && rm \"$SCRATCH/pids\"");
    assert_int_equal(pids.status, 0);
    for (char *next = pids.out; *next != '\0'; next++) {
        run_await_death((pid_t)strtol(next, &next, 10));
    }
    run_free(&pids);
}

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

static void untidy_entrants_play_to_the_end(void **state) {
    (void)state;
    static const Expected UNTIDY[] = {
        {"plain", NO_FORFEIT, ""},        {"exit-1", NO_FORFEIT, ""},
        {"slow-start", NO_FORFEIT, ""},   {"one-game", NO_FORFEIT, ""},
        {"flood-stdout", NO_FORFEIT, ""}, {"flood-stderr", NO_FORFEIT, ""},
        {"fork", NO_FORFEIT, ""},         {"spin", NO_FORFEIT, ""}};
    check_habits("", UNTIDY, COUNT(UNTIDY));
}

static void faulty_entrants_lose_their_own_games_for_the_right_cause(void **state) {
    (void)state;
    static const Expected FAULTY[] = {{"dead", CAUSE_NEVER_CONNECTED, "cannot find my weights"},
                                      {"crash", CAUSE_DISCONNECT, "\\x1b[2Jsomething broke"},
                                      {"illegal", CAUSE_ILLEGAL_MOVE, "0"},
                                      {"flood-socket", CAUSE_ILLEGAL_MOVE, "555"},
                                      {"plain", NO_FORFEIT, ""}};
    check_habits("", FAULTY, COUNT(FAULTY));
}

static void stalled_entrants_do_not_stall_the_match(void **state) {
    (void)state;
    static const Expected STALLED[] = {{"absent", CAUSE_NEVER_CONNECTED, "connect"},
                                       {"hang", CAUSE_TIMEOUT, ""},
                                       {"no-newline", CAUSE_TIMEOUT, ""}};
    check_habits("-t 1.5 0 --connect-timeout 2", STALLED, COUNT(STALLED));
}

static void python_agents_with_the_starters_habits_play_to_the_end(void **state) {
    (void)state;
    if (!run_has("python3")) {
        skip();
    }
    static const Expected PYTHON[] = {{"careless", NO_FORFEIT, ""}, {"fussy", NO_FORFEIT, ""}};
    check_gauntlet("careless='python3 tests/agents/careless.py' "
                   "fussy='python3 tests/agents/fussy.py {port}'",
                   PYTHON, COUNT(PYTHON));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untidy_entrants_play_to_the_end),
        cmocka_unit_test(faulty_entrants_lose_their_own_games_for_the_right_cause),
        cmocka_unit_test(stalled_entrants_do_not_stall_the_match),
        cmocka_unit_test(python_agents_with_the_starters_habits_play_to_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
