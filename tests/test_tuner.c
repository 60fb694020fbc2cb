/* The developers' tools of scripts/tune, run briefly. */
#include "support/games.h"
#include "support/run.h"

#include <string.h>

#define TOOLS "\"${NINEBOARD_BUILD:-build}\"/"

static void test_balance_finds_different_openings_that_the_tuner_reads(void **state) {
    (void)state;
    Run run = run_shell(
        TOOLS "balance --eval lines 3 | tee \"$SCRATCH/openings\" | sort -u | grep -v '#'");
    int count = 0;
    for (char *line = strtok(run.out, "\n"); line != NULL; line = strtok(NULL, "\n"), count++) {
        GameState opening = games_parse(&NINEBOARD, line).state;
        assert_in_range(opening.turns, 5, 8);
        assert_int_equal(opening.outcome, OUTCOME_NONE);
    }
    assert_int_equal(count, 3);
    run_free(&run);
    run_expect(0, "\n10 pairs: aspiration ",
               TOOLS "tune --nodes 100 --pairs 10 \"$SCRATCH/openings\"");
}

static Run tune_lines(const char *rate) {
    Run run = run_shell(
        TOOLS
        "tune --eval lines --nodes 100 --pairs 20 --rate %s scripts/tune/balanced.txt | tail -n 1",
        rate);
    assert_contains(run.out, " can_block ");
    return run;
}

static void test_the_tuner_moves_its_numbers_repeatably(void **state) {
    (void)state;
    Run still = tune_lines("0"), moved = tune_lines("0.1"), again = tune_lines("0.1");
    assert_string_not_equal(moved.out, still.out);
    assert_string_equal(moved.out, again.out);
    run_free(&still);
    run_free(&moved);
    run_free(&again);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_balance_finds_different_openings_that_the_tuner_reads),
        cmocka_unit_test(test_the_tuner_moves_its_numbers_repeatably),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
