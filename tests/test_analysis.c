/* solve, analyse, review and perft, and the agent's command line, as a user runs them. */
#include "support/games.h"
#include "support/run.h"

#include <signal.h>
#include <string.h>

#define RESULTS_FILE                                                                               \
    "printf 'game,x,o,result,cause,kind,moves\\n"                                                  \
    "7,ann,bob,x,triple,tictactoe,e b a i g c d\\n"                                                \
    "3,ann,b\\033ob,o,timeout,tictactoe,e a\\n' >\"$SCRATCH/results.csv\" && "

/* Runs the agent, which must succeed with `expected` in its output. */
static void check_says(const char *arguments, const char *expected) {
    Run run = run_shell("\"$AGENT\" %s", arguments);
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, expected);
    run_free(&run);
}

static void check_first_line(const char *arguments, const char *expected) {
    Run run = run_shell("\"$AGENT\" %s", arguments);
    assert_int_equal(run.status, 0);
    run.out[strcspn(run.out, "\n")] = '\0';
    assert_string_equal(run.out, expected);
    run_free(&run);
}

static void check_refuses(const char *arguments, const char *expected) {
    Run run = run_shell("\"$AGENT\" %s", arguments);
    assert_int_equal(run.status, 1);
    assert_string_equal(run.out, "");
    assert_contains(run.err, expected);
    run_free(&run);
}

static void perft_prints_the_count_alone(void **unused) {
    (void)unused;
    check_first_line("perft 5,5 4", "5376");
    check_first_line("perft start 3 --game moxie", "3708");
    check_refuses("perft 55 -1", "DEPTH takes a whole number");
    check_refuses("perft 55", "a position and a depth are needed");
}

static void solve_gives_the_value_first(void **unused) {
    (void)unused;
    check_first_line("solve 59585", "win 7");
    check_first_line("solve 1155779948263386983254227449662313", "loss");
    check_first_line("solve --game tictactoe 'a'", "draw e");
    check_first_line("solve --all 12434995572671382375879631", "L--LLWWLL");
    check_first_line("solve --all --game tictactoe 'e b'", "W-WW-WWDW");
    check_first_line("solve --all --game moxie 'd3 d4 d2 c1 b3 c2'", "d3xb1=W b3xd1=W d2xb2=L");
    check_says("solve --json 59585", "\"side\": \"x\", \"move\": \"7\", \"value\": \"win\"");
}

static void solve_never_guesses(void **unused) {
    (void)unused;
    check_first_line("solve --time 0.02 " GAMES_UNSOLVED, "unknown");
    check_first_line("solve --movetime 20 --all " GAMES_UNSOLVED, "?????????");
    check_says("solve --time 0.02 --json " GAMES_UNSOLVED,
               "\"move\": null, \"value\": \"unknown\", \"score\": null");
}

static void analyse_ranks_every_move(void **unused) {
    (void)unused;
    check_says("analyse -d 4 59585", "X to move in board 5\n\nmove        value   depth  line\n"
                                     "7        win in 1  proven  7\n");
    check_says("analyse --game tictactoe --time 100 'e b'", "\nh            draw  proven  h ");
    check_says("analyse -d 3 --json " GAMES_UNSOLVED,
               "{\"move\": \"9\", \"value\": \"unknown\", \"score\": ");
}

static void every_command_knows_the_books_last_move(void **unused) {
    (void)unused;
    check_first_line("solve --time 0.001 121826243", "win 5");
    check_says("analyse --time 0.001 --json 121826243", "\"best\": \"5\"");
    check_says("analyse -d 2 121826243", "\n5             win  proven  5 ");
    check_says("analyse --hint --time 0.001 121826243", "Hint: 5 wins, which is proven.\n");
    check_says("solve --all --time 0.001 --json 121826243", "\"move\": \"5\", \"value\": \"win\"");
    check_says("review --last --time 0.001 1218262435", "That is right.\n");
    check_first_line("solve --time 0.001 1218262435", "loss");
    check_first_line("solve --all --time 0.001 1218262435", "LLLLLLLLL");
}

static void one_move_is_judged_by_what_is_known(void **unused) {
    (void)unused;
    check_says("review --last --time 0.3 21655387627446",
               "That loses against best play, but no "
               "other move is proven to hold.\nCell 6 loses with best play.\n");
    check_says("review --last --time 0.001 2871",
               "That passes over a proven win, and is not known");
    check_says("review --last --time 0.001 551", "Every move loses against best play");
    Run run = run_shell("\"$AGENT\" review --last --time 0.001 " GAMES_UNSOLVED "2");
    assert_contains(run.out, "is not settled, and is estimated at ");
    assert_null(strstr(run.out, "+0"));
    run_free(&run);
    check_refuses("review --last 55", "no moves to review");
}

static void ctrl_c_ends_an_analysis_with_its_table(void **unused) {
    (void)unused;
    Run run = run_start("exec \"$AGENT\" analyse --time 1000 --threads 1 " GAMES_UNSOLVED);
    run_await(&run, "O to move in board 8");
    kill(run.pid, SIGINT);
    run_finish(&run);
    assert_int_equal(run.status, 0);
    assert_contains(run.out, " nodes in ");
    run_free(&run);
}

static void review_marks_proven_mistakes(void **unused) {
    (void)unused;
    const char *thrown = "review --game tictactoe --time 100 'e b a i c g h d'";
    check_says(thrown, "   2  O b        draw    loss  ?? proven mistake: ");
    check_says(thrown, "   3  X a         win     win\n");
    check_says(thrown, "   5  X c         win    draw  ?? proven mistake: ");
    check_says(thrown, "Mistakes: 2 proven, 0 estimated.\nEvery value is proven.\n");
    const char *lost = "review --game tictactoe --time 100 --json 'a b e i g c d'";
    check_says(lost, "\"result\": \"x\", \"losing_index\": 1,");
    check_says(lost, "\"move\": \"b\", \"x_expectation\": 1.000, \"proven\": true, "
                     "\"mistake\": \"proven\", \"better\": \"e\"");
}

static void review_explains(void **unused) {
    (void)unused;
    const char *blunder = "review --time 0.05 255211575139317";
    check_says(blunder, "lets O complete 3-5-7 in board 1");
    check_says("review --time 0.05 --json 255211575139317",
               "\"fact\": \"lets O complete 3-5-7 in board 1\"");
    const char *lost = "review --game tictactoe --time 100 'e b a i g c d'";
    check_says(lost, "Before move 2:\n\n . . .    a b c\n . x .    d e f\n");
    check_says(lost, "O played b, which loses by force within 6 moves.\nThen: X ");
    check_says(lost,
               "\nMove 6:\nO played c, which lets X win at once. No move could prevent a win.\n");
    check_says("review --game tictactoe --time 100 --json 'e b a i g c d'",
               "\"lost_from_index\": 3,");
}

static void review_reads_a_results_file(void **unused) {
    (void)unused;
    Run run = run_shell(RESULTS_FILE "\"$AGENT\" review \"$SCRATCH/results.csv\" 7 --time 100");
    assert_contains(run.out, "O lost the game with move 2 (b); better was ");
    run_free(&run);
    check_first_line("review \"$SCRATCH/results.csv\" 3",
                     "X: ann, O: b\\x1bob, result: o (timeout)");
    check_refuses("review \"$SCRATCH/results.csv\"", "holds 2 games");
    check_refuses("review \"$SCRATCH/results.csv\" 1", "has no game 1");
    check_refuses("review missing.csv 1", "missing.csv");
}

static void json_is_well_formed(void **unused) {
    (void)unused;
    if (!run_has("python3")) {
        skip();
    }
    const char *parse = "--json --time 0.02 | python3 -m json.tool";
    const char *const commands[] = {"solve --all 59585", "analyse 55", "review 595857",
                                    "review --game tictactoe start"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        Run run = run_shell("\"$AGENT\" %s %s", commands[i], parse);
        assert_contains(run.out, "\"version\": 1");
        run_free(&run);
    }
}

static void bad_positions_are_explained(void **unused) {
    (void)unused;
    check_refuses("solve 5959", "move 3 ('9'): cell 9 of board 5 is taken");
    check_refuses("analyse 595857", "move 5 ('7') ends the game: X wins");
    check_refuses("solve start", "give its board and cell");
    check_refuses("solve 5 9", "quote moves");
    check_refuses("review \"$(printf '55\\033')\"", "('\\x1b')");
    check_refuses("review", "a position is needed");
    check_refuses("facts 55", "nineboard has no General Game Playing description");
}

static void bad_options_are_named(void **unused) {
    (void)unused;
    check_refuses("slove 55", "unknown subcommand 'slove'");
    check_refuses("solve --al 55", "unknown option '--al'");
    check_refuses("--movtime 5", "unknown option '--movtime'");
    check_refuses("-p 70000", "-p takes a whole number from 1 to 65535");
    check_refuses("-t 30", "-t lacks a value");
    check_refuses("--player best", "the players are: engine, random, minimax, alphabeta, mcts");
    check_refuses("--game chess", "the games are: nineboard, tictactoe, moxie");
    check_refuses("--eval magic", "--eval takes learned or lines");
    check_refuses("-x", "-x seats a human as X, and the agent that connects plays O");
}

static void every_command_has_help_with_an_example(void **unused) {
    (void)unused;
    const char *const helps[] = {"--help",        "solve --help", "analyse --help",
                                 "review --help", "perft --help", "facts --help"};
    for (size_t i = 0; i < sizeof helps / sizeof *helps; i++) {
        check_says(helps[i], "\nExample");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(perft_prints_the_count_alone),
        cmocka_unit_test(solve_gives_the_value_first),
        cmocka_unit_test(solve_never_guesses),
        cmocka_unit_test(analyse_ranks_every_move),
        cmocka_unit_test(every_command_knows_the_books_last_move),
        cmocka_unit_test(one_move_is_judged_by_what_is_known),
        cmocka_unit_test(ctrl_c_ends_an_analysis_with_its_table),
        cmocka_unit_test(review_marks_proven_mistakes),
        cmocka_unit_test(review_explains),
        cmocka_unit_test(review_reads_a_results_file),
        cmocka_unit_test(json_is_well_formed),
        cmocka_unit_test(bad_positions_are_explained),
        cmocka_unit_test(bad_options_are_named),
        cmocka_unit_test(every_command_has_help_with_an_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
