/* `agent mistakes` as a user runs it. */
#include "support/files.h"
#include "support/games.h"
#include "support/run.h"
#include "support/student.h"

#include <stdlib.h>
#include <string.h>

#define MISTAKES "cd \"$SCRATCH\" && \"$AGENT\" mistakes "
#define ASK "cd \"$SCRATCH\" && \"$SERVT\" ask "
#define HEADER "x,o,result,cause,moves,kind\n"
#define BLUNDER "o,triple,255211575139317,nineboard\n"

static void write_row(const ResultRow *row, void *file) {
    results_write_row(file, row);
}

static void write_match(const char *name, Student student) {
    char header[RESULTS_HEADER_TEXT];
    FILE *file = fopen(files_write(name, results_header(header)), "a");
    assert_non_null(file);
    student_play_match(&student, &(Student){.depth = 2}, 40, 1, write_row, file);
    fclose(file);
}

static void a_blind_line_is_named_from_a_results_file(void **unused) {
    (void)unused;
    write_match("blind.csv", (Student){.depth = 2, .bug = BUG_LINE, .detail = 7});
    Run run = run_shell(MISTAKES "--json blind.csv student");
    assert_contains(run.out, "\"sound\": false, \"blind_lines\": [\"3-5-7\"], \"blind_cells\": []");
    run_free(&run);
    run = run_shell(MISTAKES "blind.csv student");
    assert_contains(run.out, "student: does not see the line 3-5-7\n");
    assert_contains(run.out, "Example 3: ");
    run_free(&run);
    if (run_has("python3")) {
        run_expect(0, "\"clean_depth\"",
                   MISTAKES "--json blind.csv alphabeta:2 | python3 -m json.tool");
    }
}

static long number_after(const char *text, const char *words) {
    assert_contains(text, words);
    return strtol(strstr(text, words) + strlen(words), NULL, 10);
}

static void the_sentence_the_table_and_the_examples_have_one_count(void **unused) {
    (void)unused;
    write_match("blind.csv", (Student){.depth = 2, .bug = BUG_LINE, .detail = 7});
    Run run = run_shell(MISTAKES "--json --all --depth 2 blind.csv student");
    long errors = number_after(strstr(run.out, "\"moves_ahead\": 1"), "\"errors\": ") +
                  number_after(strstr(run.out, "\"moves_ahead\": 2"), "\"errors\": ");
    assert_int_equal(number_after(run.out, "explains all of its "), errors);
    for (const char *at = run.out; (at = strstr(at + 1, "\"position\"")) != NULL;) {
        errors--;
    }
    assert_int_equal(errors, 0);
    run_free(&run);
}

static void a_forfeit_is_an_example(void **unused) {
    (void)unused;
    write_match("silent.csv", (Student){.depth = 2, .bug = BUG_SILENT_WHEN_LOST});
    Run run = run_shell(MISTAKES "--command mine silent.csv student");
    assert_contains(run.out, "student: has no move when every move loses\n");
    assert_contains(run.out,
                    ", and sent no move in time.\nEvery move there loses within 2 moves.\n");
    assert_contains(run.out, " ask mine ");
    run_free(&run);
}

/* The agent has the bug that misses 3-5-7, and alphabeta:2 is the same agent without it. */
static void ask_counts_the_errors_that_are_mended(void **unused) {
    (void)unused;
    write_match("blind.csv", (Student){.depth = 2, .bug = BUG_LINE, .detail = 7});
    Run run = run_shell(ASK "--direct --depth 2 alphabeta:2 blind.csv student");
    long errors = number_after(run.out, "Of ");
    assert_true(errors > 0);
    assert_int_equal(number_after(run.out, "errors: "), errors);
    assert_int_equal(run.status, 0);
    run_free(&run);
    run = run_shell(ASK "--depth 2 minimax:1 blind.csv student");
    assert_in_range(number_after(run.out, "remain, "), 1, errors);
    run_free(&run);
    write_match("short.csv", (Student){.depth = 1});
    run_expect(2, ": 0 mended, ", ASK "minimax:1 short.csv student");
    run_expect(1, "no entrant is named 'ann'", ASK "minimax:1 short.csv ann");
    run_expect(1, "the entrant's name is needed", ASK "minimax:1 short.csv");
}

static void an_example_can_be_followed_and_pasted(void **unused) {
    (void)unused;
    files_write("one.csv", HEADER "ann,bo," BLUNDER);
    Run run = run_shell(MISTAKES "--command \"python3 ann's.py\" one.csv ann");
    assert_contains(run.out, "Example 1: game 1 of one.csv, move 13\n\n X . O | O . . | . . .\n");
    assert_contains(run.out, "X played board 3, cell 1, which lets O complete 3-5-7 in board 1.\n"
                             "Then: O 7, completing 3-5-7 in board 1.\nBetter is board 3, cell ");
    assert_contains(run.out, " ask 'python3 ann'\\''s.py' 2552115751393\n");
    assert_contains(run.out, " analyse 2552115751393\n");
    run_free(&run);
    run_expect(0, "bo: too few games to tell", MISTAKES "one.csv bo");
}

static void a_repeated_game_is_no_new_evidence(void **unused) {
    (void)unused;
    files_write("one.csv", HEADER "ann,bo," BLUNDER);
    Run run = run_shell(MISTAKES "--json one.csv one.csv one.csv ann");
    assert_contains(run.out, "\"games\": 3,");
    assert_contains(run.out, "\"errors\": 1, \"harmless\": 0},\n  {\"moves_ahead\": 3");
    run_free(&run);
}

static void forfeits_are_faults(void **unused) {
    (void)unused;
    files_write("forfeits.csv", HEADER "ann,bo,o,never_connected,55,nineboard\n"
                                       "ann,bo,o,timeout,551,nineboard\n");
    Run run = run_shell(MISTAKES "--json forfeits.csv ann");
    assert_contains(run.out, "\"clean_depth\": null, \"sound\": false");
    assert_contains(run.out, "It forfeited 1 game by running out of time, first game 2.");
    run_free(&run);
    run_expect(0, "\"forfeits\": 0,", MISTAKES "--json forfeits.csv bo");
}

static void odd_names_stay_text(void **unused) {
    (void)unused;
    files_write("odd.csv", HEADER "-a\033[2J,bo," BLUNDER);
    run_expect(0, "-a\\x1b[2J: ", MISTAKES "-- odd.csv \"$(printf '%%s\\033[2J' -a)\"");
    run_expect(1, "no entrant is named 'ann'; there are '-a\\x1b[2J', 'bo'",
               MISTAKES "odd.csv ann");
}

static void bad_input_is_explained(void **unused) {
    (void)unused;
    files_write("empty.csv", HEADER);
    files_write("small.csv", HEADER "ann,bo,x,triple,a d b e c,tictactoe\n");
    files_write("one.csv", HEADER "ann,bo," BLUNDER);
    run_expect(1, "the file holds no games", MISTAKES "empty.csv ann");
    run_expect(1, "'ann' played only tictactoe", MISTAKES "small.csv ann");
    run_expect(1, "missing.csv", MISTAKES "one.csv missing.csv ann");
    run_expect(1, "an entrant's name are needed", MISTAKES "one.csv");
    run_expect(0, "left out: 1", MISTAKES "one.csv small.csv ann 2>&1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blind_line_is_named_from_a_results_file),
        cmocka_unit_test(the_sentence_the_table_and_the_examples_have_one_count),
        cmocka_unit_test(a_forfeit_is_an_example),
        cmocka_unit_test(ask_counts_the_errors_that_are_mended),
        cmocka_unit_test(an_example_can_be_followed_and_pasted),
        cmocka_unit_test(a_repeated_game_is_no_new_evidence),
        cmocka_unit_test(forfeits_are_faults),
        cmocka_unit_test(odd_names_stay_text),
        cmocka_unit_test(bad_input_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
