/* Planted bugs are named, each once, and sound agents are not accused. */
#include "agent/diagnosis/advice.h"
#include "agent/diagnosis/diagnosis.h"
#include "agent/players/textbook.h"
#include "common/game/nineboard.h"
#include "support/games.h"
#include "support/run.h"
#include "support/student.h"

#include <math.h>
#include <string.h>

enum { GAMES = 80 };

/* The sanitizers are several times slower, so they get a sample. */
#ifdef CHECK_POSITIONS
enum { STRIDE = 4 };
#else
enum { STRIDE = 1 };
#endif

static const Student RANDOM = {.depth = 0};
static const Student PLAIN = {.depth = 4};

static void grade_game(const ResultRow *row, void *gradebook) {
    Side side = strcmp(row->names[SIDE_X], "student") == 0 ? SIDE_X : SIDE_O;
    assert_true(gradebook_add(gradebook, row, side, "", row->game, NULL));
}

/* Its examples and gradebook are gone by the time it returns. */
static Diagnosis examine(Student student, Student opponent, int games, int intended_depth) {
    Gradebook gradebook;
    assert_true(gradebook_open(&gradebook, NULL));
    student_play_match(&student, &opponent, games, 1, grade_game, &gradebook);
    Diagnosis diagnosis;
    assert_true(diagnose(&diagnosis, &gradebook, intended_depth, NULL));
    for (int i = 0; i < diagnosis.example_count && intended_depth > 0; i++) {
        const Decision *decision = diagnosis.examples[i].decision;
        assert_true(decision == NULL || decision_errs_within(decision, intended_depth));
    }
    diagnosis_free(&diagnosis);
    gradebook_close(&gradebook);
    return diagnosis;
}

static const struct {
    Student student;
    const Student *opponent;
    const char *summary;
} PLANTED[] = {
    {{4, 0, BUG_PAST_WIN, 0}, &PLAIN, "searches on after a win"},
    {{4, 0, BUG_SILENT_WHEN_LOST, 0}, &PLAIN, "has no move when every move loses"},
    {{3, STYLE_NO_EVALUATION | STYLE_SHUFFLED, BUG_WIN_SIGN, 0},
     &RANDOM,
     "avoids winning: a sign error"},
    {{4, 0, BUG_WIN_SIGN, 0}, &PLAIN, "does not count the opponent's line as a loss"},
    {{3, STYLE_TWOS, BUG_SAME_BOARD, 0}, &PLAIN, "searches the wrong board for the reply"},
    {{2, STYLE_SHUFFLED, BUG_NO_NEGATION, 0}, &PLAIN, "plays to lose: a sign error"},
    {{2, 0, BUG_NO_NEGATION, 0}, &PLAIN, "does not negate the reply's score"},
    {{3, 0, BUG_LINE, 1}, &PLAIN, "does not see the line 4-5-6"},
    {{3, 0, BUG_ALWAYS_MAX, 0}, &RANDOM, "expects the opponent to help it"},
    {{3, 0, BUG_EVALUATION_SIGN, 0}, &PLAIN, "prefers bad positions: a sign error"},
    {{4, 0, BUG_EVALUATION_FOR_X, 0}, &PLAIN, "prefers bad positions: a sign error"},
    {{3, 0, BUG_MISTYPED_LINE, 0224}, &PLAIN, "takes 3-5-8 for the line 3-5-7"},
    {{3, 0, BUG_OWN_LINE, 6}, &RANDOM, "does not see its own line 1-5-9"},
    {{4, STYLE_UNHURRIED, BUG_OPPONENT_LINE, 7}, &RANDOM, "does not see the opponent's line 3-5-7"},
    {{3, STYLE_DEEPENING, BUG_DIAGONALS, 0}, &PLAIN, "does not see the lines 1-5-9 and 3-5-7"},
    {{3, 0, BUG_CELL, 2}, &PLAIN, "never chooses cell 3"},
    {{3, STYLE_TWOS, BUG_ROOT_CELL, 0}, &PLAIN, "never chooses cell 1"},
    {{2, 0, BUG_REPLY_CELL, 8}, &PLAIN, "overlooks the opponent's moves to cell 9 in its search"},
    {{4, STYLE_CENTRE_FIRST, BUG_BOARD, 8}, &PLAIN, "overlooks wins in board 9"},
    {{4, 0, BUG_WINDOW, 0}, &PLAIN, "cuts its search off too soon"},
    {{3, 0, BUG_WIN_ELSEWHERE, 0}, &RANDOM, "tests the wrong board for a win"},
    {{3, 0, BUG_OWN_MARKS, 0}, &RANDOM, "plays the wrong side's marks in its search"},
    {{4, 0, BUG_MOVE_AS_SCORE, 0}, &PLAIN, "scores a move by the number of the reply"},
    {{3, 0, BUG_COLOUR, 0}, &PLAIN, "errs only as O"},
    {{4, STYLE_FAIL_HARD, BUG_TIES, 0}, &PLAIN, "plays the last free cell"},
    {{0, 0, BUG_NONE, 0}, &PLAIN, "its moves cannot be told from random ones"},
    {{3, 0, BUG_BEST_FROM_ZERO, 0}, &PLAIN, "ignores moves that score below 0"},
    {{3, 0, BUG_CUT_SHORT, 0}, &PLAIN, "falls back on the first move that it tries"},
    {{3, 0, BUG_RANDOM_MOVES, 15}, &PLAIN, "errs now and then within its depth"},
    {{3, 0, BUG_RANDOM_LATE, 20}, &PLAIN, "stops looking ahead at about move 20"},
    {{4, 0, BUG_SHALLOW, 0}, &PLAIN, "sees 3 moves ahead, not 4"},
    {{3, STYLE_TWOS, BUG_TURN, 0}, &PLAIN, "does not pass the turn in its search"},
    {{3, 0, BUG_ROOT_STAYS, 0}, &PLAIN, "does not take back the moves that it tries"},
    {{4, STYLE_SHUFFLED, BUG_CUT_OFF_STAYS, 0},
     &PLAIN,
     "seems to score other positions than the real ones"},
    {{4, STYLE_TWOS, BUG_SMALL_WIN, 10}, &PLAIN, "gives a win the wrong score"},
    {{4, 0, BUG_SLOW_WIN, 0}, &PLAIN, "prefers slow wins or quick losses"},
    {{4, STYLE_UNHURRIED, BUG_INNER_BOARD, 0}, &PLAIN, "searches the wrong board for the reply"},
    {{3, STYLE_CENTRE_FIRST, BUG_LAST_SCORE, 0},
     &PLAIN,
     "scores a position by its last move, not its best"},
    {{4, STYLE_CENTRE_FIRST | STYLE_FAIL_HARD, BUG_TIES, 0}, &PLAIN, "plays the last free cell"},
    {{3, STYLE_TWOS, BUG_TIES, 0}, &PLAIN, "lets a bad move replace a better one"},
    {{3, 0, BUG_DEEP_BEST, 0}, &PLAIN, "plays on cells that are taken"},
    {{3, 0, BUG_FORGETS_OWN, 0}, &PLAIN, "does not record its own moves"},
    {{3, 0, BUG_FROM_CELL_0, 0}, &PLAIN, "numbers its cells from 0"},
};

static void planted_bugs_are_named_once(void **unused) {
    (void)unused;
    int missed = 0;
    for (size_t i = 0; i < sizeof PLANTED / sizeof *PLANTED; i += STRIDE) {
        const Student *student = &PLANTED[i].student;
        Remarks remarks = examine(*student, *PLANTED[i].opponent, GAMES, student->depth).remarks;
        if (strcmp(remarks.summary, PLANTED[i].summary) != 0 || remarks.count != 1) {
            print_error("'%s' came out as '%s'\n", PLANTED[i].summary, remarks.summary);
            missed++;
        }
    }
    assert_int_equal(missed, 0);
}

static void a_bug_that_seldom_shows_is_named_from_more_games(void **unused) {
    (void)unused;
    Diagnosis diagnosis = examine((Student){2, 0, BUG_FULL_BOARD, 0}, PLAIN, 162, 2);
    assert_string_equal(diagnosis.remarks.summary, "takes any full board for a draw");
}

static void sound_agents_are_not_accused(void **unused) {
    (void)unused;
    static const unsigned STYLES[] = {
        STYLE_UNHURRIED | STYLE_DEEPENING, STYLE_SHUFFLED | STYLE_FAIL_HARD,
        STYLE_CENTRE_FIRST | STYLE_SQUARES, STYLE_NO_EVALUATION | STYLE_UNHURRIED, STYLE_TWOS};
    for (int try = 0; try < 15; try += STRIDE) {
        Student student = {.depth = 2 + try % 3, .style = STYLES[try % 5]};
        Diagnosis diagnosis = examine(student, PLAIN, GAMES, try % 2 == 0 ? student.depth : 0);
        assert_int_equal(diagnosis.health, HEALTH_SOUND);
        assert_true(diagnosis.evidence.sight.clean_depth >= student.depth);
    }
}

static void a_sampling_search_errs_without_a_bug(void **unused) {
    (void)unused;
    Diagnosis diagnosis = examine((Student){.style = STYLE_SAMPLING, .detail = 40}, PLAIN, 30, 0);
    assert_true(diagnosis.evidence.sight.at[2].errors > 0);
    assert_false(diagnosis.remarks.has_fault);
    assert_contains(diagnosis.remarks.summary, "sampling search");
}

typedef bool Symptom(Remarks *remarks, const Evidence *evidence);

/* What one symptom says of it, with no bug acted out first. */
static Remarks look_for(Symptom *symptom, Student student) {
    Gradebook gradebook;
    assert_true(gradebook_open(&gradebook, NULL));
    student_play_match(&student, &PLAIN, GAMES, 1, grade_game, &gradebook);
    Habits habits = habits_of(&gradebook);
    Evidence evidence = {&gradebook, habits, sight_of(&gradebook, &habits), student.depth};
    Remarks remarks = {0};
    symptom(&remarks, &evidence);
    gradebook_close(&gradebook);
    return remarks;
}

static bool shows(Symptom *symptom, Student student) {
    return look_for(symptom, student).has_fault;
}

/* This is all that shows of the bug in a Monte Carlo tree, which no replica can repeat. */
static void hope_of_help_is_told_from_blindness_and_chance(void **unused) {
    (void)unused;
    assert_true(shows(remark_on_false_hope, (Student){.depth = 4, .bug = BUG_ALWAYS_MAX}));
    assert_false(shows(remark_on_false_hope, (Student){.depth = 1, .style = STYLE_SHUFFLED}));
    assert_false(shows(remark_on_false_hope, (Student){.style = STYLE_SAMPLING, .detail = 15}));
}

static void a_bug_that_no_replica_repeats_is_among_the_few_listed(void **unused) {
    (void)unused;
    static const struct {
        Student student;
        const char *mistake;
    } LISTED[] = {
        {{3, STYLE_SQUARES | STYLE_SHUFFLED, BUG_SAME_BOARD, 0}, "(1) " MISTAKE_NEXT_BOARD},
        {{3, STYLE_TWOS | STYLE_SHUFFLED, BUG_OWN_MARKS, 0}, "(1) " MISTAKE_MARKS},
        {{4, STYLE_TWOS | STYLE_SHUFFLED, BUG_PAST_WIN, 0}, "(2) " MISTAKE_PAST_WIN},
    };
    for (size_t i = 0; i < sizeof LISTED / sizeof *LISTED; i++) {
        Remarks remarks = look_for(remark_on_errors, LISTED[i].student);
        assert_contains(remarks.list[0].text, LISTED[i].mistake);
    }
}

static void moving_twice_shows_in_the_boards_that_it_picks(void **unused) {
    (void)unused;
    assert_true(
        shows(remark_on_own_boards, (Student){2, STYLE_TWOS | STYLE_SHUFFLED, BUG_TURN, 0}));
    assert_false(shows(remark_on_own_boards, (Student){3, STYLE_SHUFFLED, BUG_SAME_BOARD, 0}));
}

static void a_small_win_is_told_from_wins_that_all_score_alike(void **unused) {
    (void)unused;
    Remarks remarks = look_for(remark_on_delay, (Student){4, STYLE_TWOS, BUG_SMALL_WIN, 26});
    assert_contains(remarks.list[0].text, "(1) " MISTAKE_WIN_WORTH);
    assert_false(
        shows(remark_on_delay, (Student){4, STYLE_UNHURRIED | STYLE_DEEPENING, BUG_NONE, 0}));
}

static void a_weak_opponent_shows_no_depth_that_is_not_there(void **unused) {
    (void)unused;
    for (int depth = 2; depth <= 3; depth++) {
        Diagnosis diagnosis = examine((Student){.depth = depth}, RANDOM, GAMES, 0);
        int tested = diagnosis.evidence.sight.tested_depth;
        assert_in_range(tested, 2, depth);
        char summary[REMARK_SUMMARY];
        snprintf(summary, sizeof summary, "sound to depth %d", tested);
        assert_string_equal(diagnosis.remarks.summary, summary);
    }
}

static void a_weak_evaluation_is_measured(void **unused) {
    (void)unused;
    Diagnosis diagnosis = examine((Student){4, 0, BUG_BLOCKED_LINES, 0}, PLAIN, 162, 4);
    assert_int_equal(diagnosis.health, HEALTH_SOUND);
    assert_in_range(diagnosis.comparison.elo_below, 250, 450);
    assert_string_equal(diagnosis.remarks.summary, "a sound search with a weak evaluation");
    diagnosis = examine(PLAIN, PLAIN, 162, 4);
    assert_true(diagnosis.comparison.score == diagnosis.comparison.plain_score);
    assert_string_equal(diagnosis.remarks.summary, "sound to depth 4");
}

static void the_stand_in_plays_as_the_textbook_does(void **unused) {
    (void)unused;
    for (int opening = 0; opening < 81; opening += 5) {
        GameState state;
        NINEBOARD.start(&state);
        NINEBOARD.play(&state, (Move)(opening / 9));
        NINEBOARD.play(&state, (Move)(opening % 9));
        while (state.outcome == OUTCOME_NONE) {
            int depth = 1 + (opening + state.turns) % 4;
            Meter meter = meter_until(INFINITY);
            Move move =
                textbook_nineboard(&NINEBOARD, &state, TEXTBOOK_ALPHABETA, depth, &meter).move;
            assert_int_equal(stand_in_move(&state, depth), move);
            NINEBOARD.play(&state, move);
        }
    }
}

static void one_move_of_search_is_a_fault_only_if_more_was_meant(void **unused) {
    (void)unused;
    Student student = {.depth = 1, .style = STYLE_SHUFFLED};
    Diagnosis diagnosis = examine(student, PLAIN, GAMES, 0);
    assert_int_equal(diagnosis.health, HEALTH_UNKNOWN);
    assert_string_equal(diagnosis.remarks.summary, "sees only 1 move ahead");
    diagnosis = examine(student, PLAIN, GAMES, 4);
    assert_int_equal(diagnosis.health, HEALTH_FAULTY);
    assert_string_equal(diagnosis.remarks.summary, "plays like a search of one move");
    diagnosis = examine((Student){.depth = 1}, PLAIN, GAMES, 4);
    assert_contains(diagnosis.remarks.list[0].text, MISTAKE_DEPTH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planted_bugs_are_named_once),
        cmocka_unit_test(a_bug_that_seldom_shows_is_named_from_more_games),
        cmocka_unit_test(sound_agents_are_not_accused),
        cmocka_unit_test(a_sampling_search_errs_without_a_bug),
        cmocka_unit_test(hope_of_help_is_told_from_blindness_and_chance),
        cmocka_unit_test(a_bug_that_no_replica_repeats_is_among_the_few_listed),
        cmocka_unit_test(moving_twice_shows_in_the_boards_that_it_picks),
        cmocka_unit_test(a_small_win_is_told_from_wins_that_all_score_alike),
        cmocka_unit_test(a_weak_opponent_shows_no_depth_that_is_not_there),
        cmocka_unit_test(a_weak_evaluation_is_measured),
        cmocka_unit_test(the_stand_in_plays_as_the_textbook_does),
        cmocka_unit_test(one_move_of_search_is_a_fault_only_if_more_was_meant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
