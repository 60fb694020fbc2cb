/* `servt ask`: bringing an agent to a position, and judging its move. */
#include "support/games.h"
#include "support/run.h"

#include <string.h>

/* ASK is for positions that are settled at once, and GLANCE for where the analysis hardly matters.
 */
#define ASK "\"$SERVT\" ask --time 60 "
#define GLANCE "\"$SERVT\" ask --time 0.05 "

/* O is to move, and wins with 6 or 7. minimax:1 plays 5. */
#define LATE "12434995572671382375879631"

/* The game is minimax:1 against alphabeta:3. */
static void an_agent_repeats_its_game_with_either_colour(void **unused) {
    (void)unused;
    run_expect(0, "At move 9, as X in board 1, the agent plays cell 2",
               GLANCE "alphabeta:3 115513531");
    run_expect(0, "That is right.\nCell 2 wins at once, and X has 1-2-3 in board 1.",
               GLANCE "alphabeta:3 '1 1 5 5 1 3 5 3 1'");
    run_expect(0, "At move 8, as O in board 3, the agent plays cell 1",
               GLANCE "minimax:1 11551353");
    run_expect(0, "At move 2, as O in board 1, the agent plays cell 5", GLANCE "minimax:1 11");
}

static void a_departure_is_pointed_out(void **unused) {
    (void)unused;
    Run run = run_shell(ASK "minimax:1 2552115751393");
    assert_int_equal(run.status, 2);
    assert_contains(run.out, "departs from the game after 255,");
    assert_contains(run.out, "At move 3, as X in board 5, the agent plays cell 1");
    assert_contains(run.out, "went on with cell 2.");
    run_free(&run);
}

static void a_mistake_is_proven(void **unused) {
    (void)unused;
    run_expect(0, "That is a mistake.\nCell 5 loses", ASK "--direct minimax:1 " LATE);
    run_expect(0, "Cell 1 loses within 2 moves: 1 7, and O has 3-5-7 in board 1.",
               ASK "--direct minimax:1 " LATE "5");
    run_expect(0, "win at once, and need not", ASK "--direct minimax:1 " LATE "6");
    run_expect(0, "Every move loses", ASK "--direct minimax:1 " LATE "7");
}

static void what_is_not_proven_is_not_called_right(void **unused) {
    (void)unused;
    Run run = run_shell(GLANCE "alphabeta:4 " GAMES_UNSOLVED);
    assert_contains(run.out, "not proven");
    assert_null(strstr(run.out, "That is right"));
    run_free(&run);
}

static void the_output_of_the_agent_is_shown_escaped(void **unused) {
    (void)unused;
    Run run = run_shell(ASK "'\"$QUIRKY\" crash' 5512");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "\\x1b[2Jsomething broke");
    assert_contains(run.out, "at move 2, before your position: O disconnected and exited with");
    run_free(&run);
    run = run_shell(GLANCE "'\"$AGENT\" --player minimax -d 1 -v' 11551353");
    assert_contains(run.err, "now sent the position");
    assert_contains(run.err, "depth 1");
    run_free(&run);
}

static void bad_questions_are_refused(void **unused) {
    (void)unused;
    run_expect(1, "a position are needed", ASK "random");
    run_expect(1, "in quotes", ASK "python3 agent.py 55");
    run_expect(1, "cell 5 of board 5 is taken", ASK "random 555");
    run_expect(1, "its board and cell", ASK "random 5");
    run_expect(1, "that game is over", ASK "random 595857");
    run_expect(1, "without connecting", ASK "false 55");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_repeats_its_game_with_either_colour),
        cmocka_unit_test(a_departure_is_pointed_out),
        cmocka_unit_test(a_mistake_is_proven),
        cmocka_unit_test(what_is_not_proven_is_not_called_right),
        cmocka_unit_test(the_output_of_the_agent_is_shown_escaped),
        cmocka_unit_test(bad_questions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
