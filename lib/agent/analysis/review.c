/* Three kinds of search share the effort. The solver proves positions from the end backwards, since
 * late ones are the easiest, and what they leave in its table speeds up the earlier ones.
 * Alpha-beta estimates the rest. And before an estimate may blame a move, the solver tries to
 * refute the move that it would offer instead. */
#include "agent/analysis/review.h"

#include <math.h>
#include <stdlib.h>

/* About the speed of one thread on a laptop. */
static const double NODES_PER_SECOND = 1e6;

/* Estimates and tests of better moves each get at most one of so many parts of the nodes. */
enum { ESTIMATE_PARTS = 4, TEST_PARTS = 2 };

enum { STEPS_BETWEEN_LOOKS = 3 };

/* Each estimate of a position gets twice the nodes of the last. */
enum { FIRST_ESTIMATE = 250, ESTIMATE_GROWTH = 2, LAST_ESTIMATE = 256000 };

/* A better move stands once it has survived so many nodes, or its refutation looks out of reach. */
enum { TEST_NODES = 2000000, TEST_REACH = 10000000 };

static const double ESTIMATED_MISTAKE = 0.25;

uint64_t review_effort(double seconds) {
    return (uint64_t)llround(seconds * NODES_PER_SECOND);
}

static bool is_proven(const Verdict *verdict) {
    return verdict->proven != VALUE_UNKNOWN;
}

/* A side that is behind has no better move to miss, as its other moves probably lose too. And a
 * move that looks ahead may well keep a proven win: most of X's first moves do. */
static bool looks_like_mistake(const ReviewedMove *move) {
    double before = verdict_expectation(&move->best), after = verdict_expectation(&move->played);
    bool falls = move->best.proven == VALUE_WIN ? after < 0.5 : before - after >= ESTIMATED_MISTAKE;
    return move->best.line_length > 0 && move->best.line[0] != move->move && before >= 0.5 && falls;
}

static Mistake judge(const ReviewedMove *move) {
    if (is_proven(&move->best) && is_proven(&move->played)) {
        return move->played.proven < move->best.proven ? MISTAKE_PROVEN : MISTAKE_NONE;
    }
    bool stands = move->tested_move_stands && move->tested == move->best.line[0];
    return looks_like_mistake(move) && (is_proven(&move->best) || stands) ? MISTAKE_ESTIMATED
                                                                          : MISTAKE_NONE;
}

/* No search can improve on a winning move, or on the only one. */
static bool speaks_for_position(const Game *game, const ReviewedMove *move) {
    Move moves[GAME_MAX_MOVES];
    return move->played.proven == VALUE_WIN || game->legal_moves(&move->state, moves) == 1;
}

/* Brings the verdicts on either side of a move into line. Returns whether one became a proof. */
static bool connect(const Review *review, ReviewedMove *move) {
    ReviewedMove *next = move + 1;
    int proofs = is_proven(&move->best) + is_proven(&next->best);
    if (verdict_proves_move(&move->best, move->move)) {
        Value value = verdict_value_after(&move->state, &next->state, move->best.proven);
        verdict_learn(&next->best, &(Verdict){.proven = value});
    }
    move->played = verdict_on_move(&move->state, move->move, &next->state, &next->best);
    if (speaks_for_position(review->game->game, move)) {
        verdict_learn(&move->best, &move->played);
    }
    move->mistake = judge(move);
    return is_proven(&move->best) + is_proven(&next->best) > proofs;
}

/* Adds news of a position, and carries a proof along the game as far as it goes. */
static void learn(Review *review, ReviewedMove *position, const Verdict *news) {
    verdict_learn(&position->best, news);
    review->nodes += news->nodes + 1; /* so that every step uses some of the effort */
    for (ReviewedMove *move = position; move > review->moves && connect(review, move - 1);) {
        move--;
    }
    ReviewedMove *end = review->moves + review->count;
    for (ReviewedMove *move = position; move < end && connect(review, move);) {
        move++;
    }
}

static void estimate(Review *review, ReviewedMove *position, const Budget *budget) {
    EstimateLimits limits = {.budget = *budget,
                             .nodes = position->estimate_nodes,
                             .refuted = position->refuted,
                             .refuted_count = position->refuted_count};
    Verdict verdict = review->analyst->estimate(review->analyst, &position->state, &limits);
    review->estimate_nodes += verdict.nodes;
    learn(review, position, &verdict);
}

/* This and the next three each make one search, or return false if they have nothing to do. */
static bool deepen_an_estimate(Review *review, const Budget *budget) {
    ReviewedMove *shallowest = NULL;
    for (ReviewedMove *each = review->moves; each <= review->moves + review->count; each++) {
        if (!is_proven(&each->best) && each->estimate_nodes < LAST_ESTIMATE &&
            (shallowest == NULL || each->estimate_nodes <= shallowest->estimate_nodes)) {
            shallowest = each;
        }
    }
    if (shallowest != NULL) {
        uint64_t last = shallowest->estimate_nodes;
        shallowest->estimate_nodes = last > 0 ? ESTIMATE_GROWTH * last : FIRST_ESTIMATE;
        estimate(review, shallowest, budget);
    }
    return shallowest != NULL;
}

static bool is_refuted(const ReviewedMove *position, Move move) {
    for (int i = 0; i < position->refuted_count; i++) {
        if (position->refuted[i] == move) {
            return true;
        }
    }
    return false;
}

static void test(Review *review, ReviewedMove *move, const Budget *budget) {
    if (move->tested != move->best.line[0]) {
        move->tested = move->best.line[0];
        move->test_nodes = 0;
    }
    GameState after = move->state;
    review->game->game->play(&after, move->tested);
    SolverLimits limits = analyst_step(review->analyst, review->nodes, budget);
    limits.reach = TEST_REACH;
    limits.only_win = true;
    Verdict reply = after.outcome != OUTCOME_NONE
                        ? verdict_of_end(&after)
                        : review->analyst->prove(review->analyst, &after, &limits);
    move->test_nodes += reply.nodes;
    review->test_nodes += reply.nodes;
    bool refuted = verdict_value_after(&move->state, &after, reply.proven) == VALUE_LOSS;
    bool finished =
        is_proven(&reply) || analyst_gave_up(&reply, &limits) || move->test_nodes >= TEST_NODES;
    move->tested_move_stands = finished && !refuted && !meter_budget_is_spent(budget);
    learn(review, move, &(Verdict){.nodes = reply.nodes});
    if (refuted) {
        move->refuted[move->refuted_count++] = move->tested;
        estimate(review, move, budget);
    }
}

static bool test_a_better_move(Review *review, const Budget *budget) {
    for (int i = review->count - 1; i >= 0; i--) {
        ReviewedMove *move = &review->moves[i];
        if (move->mistake == MISTAKE_NONE && !is_proven(&move->best) && move->estimate_nodes > 0 &&
            looks_like_mistake(move) && !is_refuted(move, move->best.line[0])) {
            test(review, move, budget);
            return true;
        }
    }
    return false;
}

static bool is_unproven(const ReviewedMove *position) {
    return !is_proven(&position->best);
}

/* Its value was inferred from the position before. That proof covers it, so its move comes cheap.
 */
static bool lacks_its_move(const ReviewedMove *position) {
    return position->best.proven > VALUE_LOSS && position->best.line_length == 0 &&
           position->state.outcome == OUTCOME_NONE;
}

/* Works on the latest of the wanted positions that is within reach. */
static bool prove_a_position(Review *review, bool (*wanted)(const ReviewedMove *),
                             const SolverLimits *limits) {
    for (int i = review->count; i >= 0; i--) {
        ReviewedMove *position = &review->moves[i];
        if (wanted(position)) {
            Verdict proof = review->analyst->prove(review->analyst, &position->state, limits);
            learn(review, position, &proof);
            if (!analyst_gave_up(&proof, limits)) {
                return true;
            }
        }
    }
    return false;
}

/* The latest position is worked on whatever its proof seems to cost, as a draw always looks dear.
 * Now and then the solver looks for an earlier one that a blunder has made easy. */
static bool take_step(Review *review, const Budget *budget) {
    SolverLimits within_reach = analyst_step(review->analyst, review->nodes, budget);
    SolverLimits at_any_cost = {.budget = *budget, .nodes = within_reach.nodes};
    bool estimate_is_due = ESTIMATE_PARTS * review->estimate_nodes < review->nodes;
    bool test_is_due = TEST_PARTS * review->test_nodes < review->nodes;
    return (estimate_is_due && deepen_an_estimate(review, budget)) ||
           (test_is_due && test_a_better_move(review, budget)) ||
           prove_a_position(review, lacks_its_move, &at_any_cost) ||
           (++review->proof_steps % STEPS_BETWEEN_LOOKS == 0 &&
            prove_a_position(review, is_unproven, &within_reach)) ||
           prove_a_position(review, is_unproven, &at_any_cost) ||
           test_a_better_move(review, budget) || deepen_an_estimate(review, budget);
}

void review_continue(Review *review, uint64_t nodes, const Budget *budget) {
    while (review->nodes < nodes && !meter_budget_is_spent(budget) && take_step(review, budget)) {
    }
}

static void replay(Review *review, int first) {
    const Position *game = review->game;
    GameState state;
    game->game->start(&state);
    for (int i = 0; i < game->length; i++) {
        if (i >= first && i >= game->game->dealt_moves) {
            review->moves[review->count++] = (ReviewedMove){.state = state, .move = game->moves[i]};
        }
        game->game->play(&state, game->moves[i]);
    }
    review->moves[review->count].state = state;
}

static void glance(Review *review, ReviewedMove *position) {
    Analyst *analyst = review->analyst;
    const GameState *state = &position->state;
    Verdict known =
        state->outcome != OUTCOME_NONE ? verdict_of_end(state) : analyst->recall(analyst, state);
    learn(review, position, &known);
    if (!is_proven(&position->best)) {
        EstimateLimits limits = {.budget.deadline = INFINITY, .depth = 1};
        Verdict shallow = analyst->estimate(analyst, state, &limits);
        learn(review, position, &shallow);
    }
}

bool review_start(Review *review, const Position *game, int first, Analyst *analyst, Error *error) {
    *review = (Review){
        .game = game, .moves = calloc(game->length + 1, sizeof(ReviewedMove)), .analyst = analyst};
    if (review->moves == NULL) {
        return error_set(error, "out of memory");
    }
    replay(review, first);
    for (int i = review->count; i >= 0; i--) {
        glance(review, &review->moves[i]);
    }
    return true;
}

bool review_is_settled(const Review *review) {
    for (int i = 0; i <= review->count; i++) {
        if (is_unproven(&review->moves[i]) || lacks_its_move(&review->moves[i])) {
            return false;
        }
    }
    return true;
}

Move review_better_move(const ReviewedMove *move) {
    return move->mistake != MISTAKE_NONE && move->best.line_length > 0 ? move->best.line[0]
                                                                       : NO_MOVE;
}

int review_index_of(const Review *review, const ReviewedMove *move) {
    return review->game->length - review->count + (int)(move - review->moves);
}

void review_free(Review *review) {
    free(review->moves);
    *review = (Review){0};
}
