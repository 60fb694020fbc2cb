/* How a review judges moves, given an analyst whose verdicts are scripted. */
#include "agent/analysis/review.h"
#include "support/games.h"

#include <math.h>

/* X wins with its last move, which needs no analyst. The script is indexed by turn. */
static const char GAME[] = "a d b e c";
enum { TURNS = 5, OTHER_MOVE = 8 };

typedef struct {
    Analyst analyst;
    Verdict script[TURNS];
    int solves;
} Scripted;

static Verdict estimate(Analyst *analyst, const GameState *state, int depth, const Budget *budget) {
    (void)depth;
    (void)budget;
    Verdict verdict = ((Scripted *)analyst)->script[state->turns];
    verdict.depth = verdict.depth > 0 ? verdict.depth : 10;
    verdict.line[verdict.line_length++] = OTHER_MOVE;
    return verdict;
}

static Verdict solve(Analyst *analyst, const GameState *state, const Budget *budget) {
    ((Scripted *)analyst)->solves++;
    return estimate(analyst, state, 0, budget);
}

/* `marks` has a letter for each move: - for none, e for an estimated mistake, p for a proven one.
 */
static void check_review(Scripted *scripted, double deadline, const char *marks, int losing) {
    scripted->analyst = (Analyst){.solve = solve, .estimate = estimate};
    Position game = games_parse(&TICTACTOE, GAME);
    Review review;
    assert_true(
        review_game(&review, &game, &scripted->analyst, &(Budget){.deadline = deadline}, NULL));
    char found[TURNS + 1] = "";
    for (int i = 0; i < review.count; i++) {
        found[i] = "-ep"[review.moves[i].mistake];
    }
    assert_string_equal(found, marks);
    assert_ptr_equal(review.losing_move, losing < 0 ? NULL : &review.moves[losing]);
    review_free(&review);
}

static void a_mistake_is_proven_only_between_two_proofs(void **unused) {
    (void)unused;
    Scripted proven = {.script = {[3] = {.proven = VALUE_DRAW}}};
    check_review(&proven, INFINITY, "---p-", 3);
    Scripted estimated = {.script = {[3] = {.score = 0}}};
    check_review(&estimated, INFINITY, "---e-", 3);
}

static void small_changes_of_estimate_are_no_mistakes(void **unused) {
    (void)unused;
    Scripted scripted = {.script = {{.score = 50}, {.score = 50}, {.score = 400}, {.score = -400}}};
    check_review(&scripted, INFINITY, "-e---", 1);
}

static void the_edge_of_the_proofs_is_no_mistake(void **unused) {
    (void)unused;
    Scripted shallow = {
        .script = {{.score = 99}, {.score = -99}, {.score = 99}, {.score = -99, .depth = 1}}};
    check_review(&shallow, INFINITY, "-----", -1);
    shallow.script[3].depth = 2;
    check_review(&shallow, INFINITY, "---e-", 3);
}

static void a_game_that_no_move_lost_is_lost_from_some_move(void **unused) {
    (void)unused;
    Scripted scripted = {
        .analyst = {.solve = solve, .estimate = estimate},
        .script = {{.score = 900}, {.score = -900}, {.score = 900}, {.proven = VALUE_LOSS}}};
    Position game = games_parse(&TICTACTOE, GAME);
    Review review;
    assert_true(
        review_game(&review, &game, &scripted.analyst, &(Budget){.deadline = INFINITY}, NULL));
    assert_null(review.losing_move);
    assert_ptr_equal(review.lost_from, &review.moves[3]);
    review_free(&review);
}

static void proving_stops_at_the_first_failure(void **unused) {
    (void)unused;
    Scripted scripted = {.script = {[3] = {.proven = VALUE_DRAW}}};
    check_review(&scripted, INFINITY, "---p-", 3);
    assert_int_equal(scripted.solves, 2);
}

static void a_spent_budget_still_gives_every_move_a_verdict(void **unused) {
    (void)unused;
    Scripted scripted = {.script = {[3] = {.score = 10}}};
    check_review(&scripted, 0, "---e-", 3);
    assert_int_equal(scripted.solves, 0);
}

/* Its estimates favour i, which its proofs of the positions after a move refute. Only f stands. */
static Verdict misjudge(Analyst *analyst, const GameState *state, int depth, const Budget *budget) {
    (void)analyst;
    (void)budget;
    Move move = state->turns == 3 ? OTHER_MOVE : 7;
    return (Verdict){.depth = depth, .line_length = 1, .line = {move}};
}

static Verdict refute(Analyst *analyst, const GameState *state, const Budget *budget) {
    (void)analyst;
    (void)budget;
    bool wins = state->turns == 4 && state->last_square != 5;
    return (Verdict){.proven = wins ? VALUE_WIN : VALUE_UNKNOWN, .line_length = wins, .line = {2}};
}

static void a_better_move_that_is_refuted_is_not_offered(void **unused) {
    (void)unused;
    Analyst analyst = {.solve = refute, .estimate = misjudge};
    Position game = games_parse(&TICTACTOE, GAME);
    Review review;
    assert_true(review_game(&review, &game, &analyst, &(Budget){.deadline = INFINITY}, NULL));
    assert_int_equal(review.moves[3].mistake, MISTAKE_ESTIMATED);
    assert_int_equal(review.moves[3].best.line[0], 5);
    review_free(&review);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_is_proven_only_between_two_proofs),
        cmocka_unit_test(small_changes_of_estimate_are_no_mistakes),
        cmocka_unit_test(the_edge_of_the_proofs_is_no_mistake),
        cmocka_unit_test(a_better_move_that_is_refuted_is_not_offered),
        cmocka_unit_test(a_game_that_no_move_lost_is_lost_from_some_move),
        cmocka_unit_test(proving_stops_at_the_first_failure),
        cmocka_unit_test(a_spent_budget_still_gives_every_move_a_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
