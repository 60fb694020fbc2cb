/* Moves and positions as text, and the reasons for refusing them. */
#include "support/games.h"
#include "support/run.h"

#include <string.h>

static void check_reads_as(const Game *game, const char *text, const char *expected) {
    char written[POSITION_TEXT];
    Position position = games_parse(game, text);
    position_text(&position, " ", written);
    assert_string_equal(written, expected);
}

static void check_refused(const Game *game, const char *text, const char *reason) {
    Position position;
    Error error;
    assert_false(position_parse(&position, game, text, &error));
    assert_contains(error.text, reason);
}

static void positions_are_read_as_people_type_them(void **unused) {
    (void)unused;
    check_reads_as(&NINEBOARD, "59585", "5 9 5 8 5");
    check_reads_as(&NINEBOARD, " 5,9, 58\t5\r\n", "5 9 5 8 5");
    check_reads_as(&TICTACTOE, "start", "");
    check_reads_as(&TICTACTOE, "e 1 (mark c),G ( mark  i )", "e a c g i");
    check_reads_as(&MOXIE, "start A1, b1 A1XC1", "a1 b1 a1xc1");
}

static void random_games_survive_being_written_and_read(void **unused) {
    (void)unused;
    Random random = {2};
    for (int i = 0; i < 300; i++) {
        Position position = games_parse(GAMES_ALL[i % GAMES_COUNT], "start");
        while (position.state.outcome == OUTCOME_NONE) {
            position_play(&position, games_random_move(&position, &random));
        }
        char text[POSITION_TEXT];
        position_text(&position, ",", text);
        Position again = games_parse(position.game, text);
        assert_int_equal(again.length, position.length);
        assert_memory_equal(again.moves, position.moves, position.length * sizeof(Move));
    }
}

static void cell_moves_are_refused_with_a_reason(void **unused) {
    (void)unused;
    check_refused(&NINEBOARD, "5959", "move 3 ('9'): cell 9 of board 5 is taken");
    check_refused(&NINEBOARD, "590", "move 2 ('0'): a move is a digit from 1 to 9");
    check_refused(&NINEBOARD, "5958571", "move 6 ('1'): the game is already over");
    check_refused(&TICTACTOE, "e 5", "move 2 ('5'): cell e is taken");
    const char *const nonsense[] = {"j", "0", "55", "(mark j)", "(mark e", "(mark )", "()", "noop"};
    for (size_t i = 0; i < sizeof nonsense / sizeof *nonsense; i++) {
        check_refused(&TICTACTOE, nonsense[i], "a move is a cell");
    }
}

static void moxie_moves_are_refused_with_a_reason(void **unused) {
    (void)unused;
    check_refused(&MOXIE, "a1 b2 d4", "move 3 ('d4'): a capture is compulsory: a1xc3");
    check_refused(&MOXIE, "a1 c2 a4 b1 a1xc1 d4", "the same piece must keep capturing: c1xc3");
    check_refused(&MOXIE, "a1 a1", "a1 is taken");
    check_refused(&MOXIE, "a1 d4 b1-b2", "X has no piece on b1");
    check_refused(&MOXIE, "a1 d4 a1-a3", "a step goes to an adjacent square");
    check_refused(&MOXIE, "a1 d4 a1xa3", "a capture hops over one adjacent enemy");
    check_refused(&MOXIE, GAMES_MOXIE_DRAW " d2", "no piece left in hand");
    const char *const nonsense[] = {"e1", "a5", "a", "a1-", "a1+b1", "a1-b1-c1", "pass"};
    for (size_t i = 0; i < sizeof nonsense / sizeof *nonsense; i++) {
        check_refused(&MOXIE, nonsense[i], "a move is like b2");
    }
}

static void boards_are_drawn_with_the_last_move_in_lower_case(void **unused) {
    (void)unused;
    char text[GAME_DRAWING_TEXT];
    Position position = games_parse(&TICTACTOE, "e a i");
    TICTACTOE.draw(&position.state, text);
    assert_string_equal(text, " O . .    a b c\n . X .    d e f\n . . x    g h i\n\n");
    position = games_parse(&MOXIE, "a1 d4 b1");
    MOXIE.draw(&position.state, text);
    assert_string_equal(text, " 4 . . . O\n 3 . . . .\n 2 . . . .\n 1 X x . .\n   a b c d\n"
                              " in hand: X 6, O 7\n\n");
}

static void facts_describe_a_game_in_progress(void **unused) {
    (void)unused;
    Run run = run_shell("\"$AGENT\" facts --game tictactoe 'e 1 (mark f)'");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "(true (oh a))\n(true (blank b))\n");
    assert_contains(run.out, "(true (ecks e))\n");
    assert_contains(run.out, "(true (control oplayer))\n(legal xplayer noop)\n"
                             "(legal oplayer (mark b))\n");
    assert_contains(run.out, "(not terminal)\n(view (cell 1 1 o))\n");
    assert_contains(run.out, "(view (cell 2 3 x))\n");
    assert_null(strstr(run.out, "(mark e)"));
    assert_null(strstr(run.out, "goal"));
    run_free(&run);
}

static void facts_give_the_goals_at_the_end(void **unused) {
    (void)unused;
    Run run = run_shell("\"$AGENT\" facts --game tictactoe 'a d b e c'");
    assert_contains(run.out, "\nterminal\n(goal xplayer 100)\n(goal oplayer 0)\n");
    assert_null(strstr(run.out, "legal"));
    run_free(&run);
    run = run_shell("\"$AGENT\" facts --game tictactoe 'e a b h f d g c i'");
    assert_contains(run.out, "(goal xplayer 50)\n(goal oplayer 50)\n");
    run_free(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_are_read_as_people_type_them),
        cmocka_unit_test(random_games_survive_being_written_and_read),
        cmocka_unit_test(cell_moves_are_refused_with_a_reason),
        cmocka_unit_test(moxie_moves_are_refused_with_a_reason),
        cmocka_unit_test(boards_are_drawn_with_the_last_move_in_lower_case),
        cmocka_unit_test(facts_describe_a_game_in_progress),
        cmocka_unit_test(facts_give_the_goals_at_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
