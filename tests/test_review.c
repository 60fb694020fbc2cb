/* How a review judges moves and concludes: with a scripted analyst, and on real games. */
#include "agent/analysis/conclusion.h"
#include "common/game/blunder.h"
#include "support/games.h"
#include "support/run.h"

#include <math.h>

static const Budget UNTIMED = {.deadline = INFINITY};

/* X wins with its last move, which needs no analyst. The script is indexed by turn. */
static const char GAME[] = "a d b e c";
enum { TURNS = 5, FAVOURITE = 8, RUNNER_UP = 5 };

typedef struct {
    Analyst analyst;
    Verdict script[TURNS];
    bool refutes_favourite; /* as O's second move */
} Scripted;

static Verdict recall(Analyst *analyst, const GameState *state) {
    (void)analyst;
    (void)state;
    return (Verdict){0};
}

static Verdict estimate(Analyst *analyst, const GameState *state, const EstimateLimits *limits) {
    Verdict verdict = ((Scripted *)analyst)->script[state->turns];
    verdict.depth = 10;
    verdict.line[verdict.line_length++] = limits->refuted_count == 0 ? FAVOURITE : RUNNER_UP;
    return verdict;
}

static Verdict prove(Analyst *analyst, const GameState *state, const SolverLimits *limits) {
    (void)limits;
    bool wins = ((Scripted *)analyst)->refutes_favourite && state->turns == 4 &&
                state->last_square == FAVOURITE;
    return (Verdict){.proven = wins ? VALUE_WIN : VALUE_UNKNOWN, .line_length = wins, .line = {2}};
}

/* `marks` has a letter for each move: - for none, e for an estimated mistake, p for a proven one.
 * Returns the better move for O's last. */
static Move check_marks(Scripted *scripted, uint64_t nodes, const char *marks, int losing) {
    scripted->analyst = (Analyst){.recall = recall, .prove = prove, .estimate = estimate};
    Position game = games_parse(&TICTACTOE, GAME);
    Review review;
    assert_true(review_start(&review, &game, 0, &scripted->analyst, NULL));
    review_continue(&review, nodes, &UNTIMED);
    char found[TURNS + 1] = "";
    for (int i = 0; i < review.count; i++) {
        found[i] = "-ep"[review.moves[i].mistake];
    }
    assert_string_equal(found, marks);
    assert_ptr_equal(conclusion_of(&review).loss.suspect,
                     losing < 0 ? NULL : &review.moves[losing]);
    Move better = review_better_move(&review.moves[3]);
    review_free(&review);
    return better;
}

static void a_mistake_is_proven_only_between_two_proofs(void **unused) {
    (void)unused;
    check_marks(&(Scripted){.script = {[3] = {.proven = VALUE_DRAW}}}, 1000, "---p-", 3);
    check_marks(&(Scripted){.script = {[3] = {.score = 0}}}, 1000, "---e-", 3);
}

static void small_changes_of_estimate_are_no_mistakes(void **unused) {
    (void)unused;
    Scripted scripted = {.script = {{.score = 50}, {.score = 50}, {.score = 400}, {.score = -400}}};
    check_marks(&scripted, 1000, "-e---", 1);
}

static void a_side_that_is_behind_is_not_blamed_on_an_estimate(void **unused) {
    (void)unused;
    Scripted scripted = {.script = {{.score = 99}, {.score = -99}, {.score = 99}, {.score = -99}}};
    check_marks(&scripted, 1000, "-----", -1);
}

static void a_move_that_looks_ahead_may_keep_a_proven_win(void **unused) {
    (void)unused;
    Scripted scripted = {
        .script = {{.proven = VALUE_WIN}, {.score = -99}, {.score = 99}, {.score = -99}}};
    check_marks(&scripted, 1000, "-----", -1);
}

static void a_better_move_is_offered_only_once_the_solver_has_tried_it(void **unused) {
    (void)unused;
    assert_int_equal(check_marks(&(Scripted){0}, 0, "-----", -1), NO_MOVE);
    assert_int_equal(check_marks(&(Scripted){0}, 1000, "---e-", 3), FAVOURITE);
    assert_int_equal(check_marks(&(Scripted){.refutes_favourite = true}, 1000, "---e-", 3),
                     RUNNER_UP);
}

typedef struct {
    Position game;
    Analyst *analyst;
    Review review;
} Reviewed;

static void open_review(Reviewed *reviewed, const char *moves, uint64_t nodes) {
    reviewed->game = games_parse(&NINEBOARD, moves);
    reviewed->analyst = analyst_create(&NINEBOARD, &(EngineSettings){1, 8, EVAL_LEARNED}, NULL);
    assert_true(review_start(&reviewed->review, &reviewed->game, 0, reviewed->analyst, NULL));
    review_continue(&reviewed->review, nodes, &UNTIMED);
}

static void close_review(Reviewed *reviewed) {
    review_free(&reviewed->review);
    reviewed->analyst->destroy(reviewed->analyst);
}

/* Each review starts afresh, as a second run with a longer --time does. */
static void more_effort_narrows_the_range_and_keeps_every_proof(void **unused) {
    (void)unused;
    Value known[BOARD_SQUARES] = {0};
    int first = 0, last = BOARD_SQUARES;
    for (uint64_t nodes = 1; nodes < 400000; nodes *= 5) {
        Reviewed reviewed;
        open_review(&reviewed, GAMES_SLOWLY_LOST, nodes);
        const Review *review = &reviewed.review;
        for (int i = 0; i < review->count; i++) {
            assert_true(known[i] == VALUE_UNKNOWN || known[i] == review->moves[i].best.proven);
            known[i] = review->moves[i].best.proven;
        }
        Fall loss = conclusion_of(review).loss;
        assert_non_null(loss.first);
        assert_in_range(review_index_of(review, loss.first), first, last);
        assert_in_range(review_index_of(review, loss.last), first, last);
        first = review_index_of(review, loss.first);
        last = review_index_of(review, loss.last);
        close_review(&reviewed);
    }
    assert_int_equal(first, 3);
    assert_in_range(last, 11, 13);
}

static void check_finding_after(uint64_t nodes, const char *moves, int index, const char *text) {
    Reviewed reviewed;
    open_review(&reviewed, moves, nodes);
    Conclusion conclusion = conclusion_of(&reviewed.review);
    assert_true(index < conclusion.count);
    assert_contains(conclusion.findings[index].text, text);
    close_review(&reviewed);
}

static void check_finding(const char *moves, int index, const char *text) {
    check_finding_after(30000, moves, index, text);
}

static void every_lost_game_gets_a_verdict(void **unused) {
    (void)unused;
    check_finding(GAMES_SLOWLY_LOST, 0, "X lost the game with one of its moves from 3 to ");
    check_finding("1337539552251636723479419917615458565", 0,
                  "X lost the game with move 21 (board 7, cell 9); better was board 7, cell 3. "
                  "This is proven.");
    const char *given_back = "241635513374521539295726614712827893834223";
    check_finding(given_back, 0, "The game began lost for O");
    check_finding(given_back, 1,
                  "X let the win go with move 27 (board 4, cell 7); better was board 4, cell 8.");
    check_finding(given_back, 2,
                  "O lost the game with move 28 (board 7, cell 1); better was board 7, cell 7.");
    /* Five times the effort proves this estimate right. */
    check_finding_after(100000, "112155359234769718561729496441658283937425", 1,
                        "X probably let the win go with move 15 ");
    check_finding("595857", 0, "X is not known to have let the win go, but moves 3 to 4 are");
    check_finding("121826243", 0, "X never let the win go. This is proven.");
}

static void the_end_of_a_drawn_game_is_proven(void **unused) {
    (void)unused;
    Reviewed reviewed;
    open_review(&reviewed, "1551135224339731754214716818494126191", 300000);
    for (int i = reviewed.review.count - 10; i < reviewed.review.count; i++) {
        assert_int_equal(reviewed.review.moves[i].best.proven, VALUE_DRAW);
    }
    close_review(&reviewed);
}

static void the_last_move_is_not_taken_for_the_start(void **unused) {
    (void)unused;
    Run run = run_shell("\"$AGENT\" review --last --json --time 0.5 2198915836886");
    assert_contains(run.out, "\"settled\": true, \"findings\": []");
    run_free(&run);
}

static void check_blunder(const Game *game, const char *moves, const char *text) {
    Position position = games_parse(game, moves);
    GameState state;
    game->start(&state);
    for (int i = 0; i < position.length - 1; i++) {
        game->play(&state, position.moves[i]);
    }
    Blunder blunder;
    bool found = blunder_find(game, &state, position.moves[position.length - 1], &blunder);
    assert_string_equal(found ? blunder.text : "", text);
}

static void the_rules_alone_show_a_blunder(void **unused) {
    (void)unused;
    check_blunder(&NINEBOARD, "59585",
                  "O played board 8, cell 5, which lets X complete 7-8-9 in board 5.");
    check_blunder(&NINEBOARD, "595851",
                  "X played board 5, cell 1, which misses completing 7-8-9 in board 5.");
    check_blunder(&NINEBOARD, "595857", "");
    check_blunder(&NINEBOARD, "5958", "");
    check_blunder(&TICTACTOE, "e b a i g c",
                  "O played c, which lets X win at once. No move could prevent a win.");
}

static void a_blunder_in_a_lost_position_has_its_sentence(void **unused) {
    (void)unused;
    run_expect(0, "\"mistake\": null, \"better\": \"7\"",
               "\"$AGENT\" review --json --time 0.001 595851");
    run_expect(0,
               "\"comment\": \"X played board 2, cell 2, which lets O complete 3-5-7 in board 2.",
               "\"$AGENT\" review --json --time 0.001 " GAMES_SLOWLY_LOST);
    run_expect(0, "  41  X 2        loss    loss  -  lets O complete 3-5-7 in board 2\n",
               "\"$AGENT\" review --time 0.001 " GAMES_SLOWLY_LOST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_is_proven_only_between_two_proofs),
        cmocka_unit_test(small_changes_of_estimate_are_no_mistakes),
        cmocka_unit_test(a_side_that_is_behind_is_not_blamed_on_an_estimate),
        cmocka_unit_test(a_move_that_looks_ahead_may_keep_a_proven_win),
        cmocka_unit_test(a_better_move_is_offered_only_once_the_solver_has_tried_it),
        cmocka_unit_test(more_effort_narrows_the_range_and_keeps_every_proof),
        cmocka_unit_test(every_lost_game_gets_a_verdict),
        cmocka_unit_test(the_end_of_a_drawn_game_is_proven),
        cmocka_unit_test(the_last_move_is_not_taken_for_the_start),
        cmocka_unit_test(the_rules_alone_show_a_blunder),
        cmocka_unit_test(a_blunder_in_a_lost_position_has_its_sentence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
