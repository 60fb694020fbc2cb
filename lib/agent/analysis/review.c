/* The game is searched from its end. Late positions are the easiest to prove, and what they leave
 * in the analyst's tables speeds up the earlier ones. Once a proof takes too long, the positions
 * that remain share the rest of the time for estimates. */
#include "agent/analysis/review.h"

#include <math.h>
#include <stdlib.h>

enum { ESTIMATE_DEPTH = 60 };
static const double PROOF_SHARE = 0.4; /* of the time left, for one proof */
static const double ESTIMATED_MISTAKE = 0.25;

typedef struct {
    Analyst *analyst;
    const Budget *budget;
    bool proving;
    uint64_t nodes;
} BackwardPass;

static Verdict estimate(BackwardPass *pass, const GameState *state, int depth, Budget budget) {
    Verdict verdict = pass->analyst->estimate(pass->analyst, state, depth, &budget);
    pass->nodes += verdict.nodes;
    return verdict;
}

/* `earlier` is the number of positions still to come. */
static Verdict examine(BackwardPass *pass, const GameState *state, int earlier) {
    Verdict verdict = {0};
    if (pass->proving && !meter_budget_is_spent(pass->budget)) {
        Budget part = meter_budget_share(pass->budget, PROOF_SHARE);
        verdict = pass->analyst->solve(pass->analyst, state, &part);
        pass->nodes += verdict.nodes;
        pass->proving = verdict.proven != VALUE_UNKNOWN;
    }
    if (verdict.proven == VALUE_UNKNOWN && !meter_budget_is_spent(pass->budget)) {
        Budget part = meter_budget_share(pass->budget, 1.0 / (earlier + 1));
        verdict = estimate(pass, state, ESTIMATE_DEPTH, part);
    }
    if (verdict.proven == VALUE_UNKNOWN && verdict.depth == 0) {
        verdict = estimate(pass, state, 1, (Budget){.deadline = INFINITY});
    }
    return verdict;
}

/* Wherever the proofs run out, an estimate meets a proven loss. If the mover was already behind and
 * the loss lies deeper than the estimate looked, the other moves may well lose just the same. */
static bool is_edge_of_proof(const Verdict *best, const Verdict *played) {
    bool in_sight = played->turns_to_end > 0 && played->turns_to_end <= best->depth;
    return played->proven == VALUE_LOSS && best->score < 0 && !in_sight;
}

static Mistake judge(const ReviewedMove *move) {
    const Verdict *best = &move->best;
    const Verdict *played = &move->played;
    if (best->line_length == 0 || best->line[0] == move->move) {
        return MISTAKE_NONE;
    }
    if (best->proven != VALUE_UNKNOWN && played->proven != VALUE_UNKNOWN) {
        return played->proven < best->proven ? MISTAKE_PROVEN : MISTAKE_NONE;
    }
    double fall = verdict_expectation(best) - verdict_expectation(played);
    return fall >= ESTIMATED_MISTAKE && !is_edge_of_proof(best, played) ? MISTAKE_ESTIMATED
                                                                        : MISTAKE_NONE;
}

/* No search can improve on a winning move, or on the only one. */
static bool speaks_for_position(const Game *game, const ReviewedMove *move) {
    Move moves[GAME_MAX_MOVES];
    return move->played.proven == VALUE_WIN || game->legal_moves(&move->state, moves) == 1;
}

/* A position's proof also settles its best move, and every move if it is lost. */
static bool proves_move(const Verdict *position, Move move) {
    return position->proven == VALUE_LOSS ||
           (position->proven != VALUE_UNKNOWN && position->line[0] == move);
}

static void review_backwards(Review *review, BackwardPass *pass) {
    const GameState *after = &review->game->state;
    review->end = after->outcome != OUTCOME_NONE ? verdict_of_end(after)
                                                 : examine(pass, after, review->count);
    const Verdict *verdict_after = &review->end;
    for (int i = review->count - 1; i >= 0; i--) {
        ReviewedMove *move = &review->moves[i];
        move->played = verdict_on_move(&move->state, move->move, after, verdict_after);
        move->best = speaks_for_position(review->game->game, move) ? move->played
                                                                   : examine(pass, &move->state, i);
        if (proves_move(&move->best, move->move)) {
            move->played.proven = move->best.proven;
        }
        move->mistake = judge(move);
        after = &move->state;
        verdict_after = &move->best;
    }
}

static const ReviewedMove *find_losing_move(const Review *review) {
    for (int i = review->count - 1; i >= 0; i--) {
        const ReviewedMove *move = &review->moves[i];
        if (move->mistake != MISTAKE_NONE) {
            Value loss = move->state.side == review->game->state.side ? VALUE_LOSS : VALUE_WIN;
            bool lost = review->end.proven == loss;
            return lost && verdict_expectation(&move->played) < 0.5 ? move : NULL;
        }
    }
    return NULL;
}

static void replay(Review *review) {
    const Game *rules = review->game->game;
    GameState state;
    rules->start(&state);
    for (int i = 0; i < review->game->length; i++) {
        Move move = review->game->moves[i];
        if (i >= rules->dealt_moves) {
            review->moves[review->count++] = (ReviewedMove){.state = state, .move = move};
        }
        rules->play(&state, move);
    }
}

bool review_game(Review *review, const Position *game, Analyst *analyst, const Budget *budget,
                 Error *error) {
    *review = (Review){.game = game, .moves = calloc(game->length + 1, sizeof(ReviewedMove))};
    if (review->moves == NULL) {
        return error_set(error, "out of memory");
    }
    replay(review);
    BackwardPass pass = {.analyst = analyst, .budget = budget, .proving = true};
    review_backwards(review, &pass);
    review->losing_move = find_losing_move(review);
    review->nodes = pass.nodes;
    return true;
}

void review_free(Review *review) {
    free(review->moves);
}
