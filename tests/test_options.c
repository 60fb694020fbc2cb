/* The spellings of a command line. */
#include "support/run.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

static void a_value_follows_a_space_or_an_equals_sign(void **state) {
    (void)state;
    run_expect(0, "72\n", "\"$AGENT\" perft --game tictactoe start 2");
    run_expect(0, "72\n", "\"$AGENT\" perft --game=tictactoe start 2");
    run_expect(0, "draw", "\"$AGENT\" solve --threads=1 --hash=1 --game=tictactoe start");
    run_expect(1, "--threads takes a whole number from 1 to", "\"$AGENT\" solve --threads=0 55");
    run_expect(1, "not ''", "\"$AGENT\" solve --threads= 55");
    run_expect(1, "-p takes a whole number from 0 to 65535, not '70000'", "\"$SERVT\" -p70000");
    run_expect(1, "-o and --o-player both", "\"$SERVT\" -xo --o-player random");
}

static void operands_may_stand_between_options(void **state) {
    (void)state;
    run_expect(0, "72\n", "\"$AGENT\" perft start --game tictactoe 2");
    run_expect(0, "72\n", "POSIXLY_CORRECT=1 \"$AGENT\" perft start 2 --game tictactoe");
    run_expect(1, "cannot open --json", "\"$SERVT\" report -- --json");
}

static void values_and_names_may_start_with_a_dash(void **state) {
    (void)state;
    run_expect(1, "the lower Elo first", "\"$SERVT\" report --sprt -5 -10 games.csv");
    run_expect(1, "the lower Elo first", "\"$SERVT\" report --sprt=-5 -10 games.csv");
    run_expect(1, "cannot open --help", "\"$SERVT\" match --entrants --help");
    run_expect(1, "two entrants, not 3", "\"$SERVT\" match -t=random -a=random random --sprt 0 5");
    run_expect(1, "DEPTH takes a whole number from 0 to 99, not '-1'", "\"$AGENT\" perft 55 -1");
}

static void a_missing_value_is_named(void **state) {
    (void)state;
    run_expect(1, "-h lacks a value", "\"$AGENT\" -h");
    run_expect(1, "--game lacks a value", "\"$AGENT\" solve 55 --game");
    run_expect(1, "-t lacks a value", "\"$SERVT\" -t 30");
    run_expect(1, "-m takes a whole number from 1 to 9, not '-x'", "\"$SERVT\" -m 5 -x");
}

static void nothing_is_guessed(void **state) {
    (void)state;
    run_expect(1, "unknown option '--thr'", "\"$AGENT\" solve --thr 1 55");
    run_expect(1, "unknown option '--json=no'", "\"$AGENT\" solve --json=no 55");
    run_expect(1, "unknown option '-threads'", "\"$SERVT\" match -threads 1");
    run_expect(1, "unknown option '-x-player'", "\"$SERVT\" -x-player random");
    run_expect(1, "unexpected argument '5'", "\"$SERVT\" -x 5");
    run_expect(1, "unexpected '-d': put the agent's whole command", "\"$SERVT\" check agent -d 5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_follows_a_space_or_an_equals_sign),
        cmocka_unit_test(operands_may_stand_between_options),
        cmocka_unit_test(values_and_names_may_start_with_a_dash),
        cmocka_unit_test(a_missing_value_is_named),
        cmocka_unit_test(nothing_is_guessed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
