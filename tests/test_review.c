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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_is_proven_only_between_two_proofs),
        cmocka_unit_test(small_changes_of_estimate_are_no_mistakes),
        cmocka_unit_test(the_edge_of_the_proofs_is_no_mistake),
        cmocka_unit_test(proving_stops_at_the_first_failure),
        cmocka_unit_test(a_spent_budget_still_gives_every_move_a_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
