/* The game is searched from its end. Late positions are the easiest to prove, and what they leave
 * in the analyst's tables speeds up the earlier ones. Once a proof takes too long, the positions
 * that remain share the rest of the time for estimates. Last, the better moves that those
 * estimates offer are put to the solver. */
#include "agent/analysis/review.h"

#include "agent/analysis/move_values.h"
#include "agent/analysis/tactics.h"
#include "common/game/nineboard.h"

#include <math.h>
#include <stdlib.h>

enum { ESTIMATE_DEPTH = 60, RANKING_DEPTH = 6 };
static const double PROOF_SHARE = 0.4;    /* of the time left, for one proof */
static const double CHECKING_SHARE = 0.5; /* of the whole time, for the better moves */
static const double LATEST_SHARE = 0.7;   /* of what is left of that, for one mistake */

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

static bool is_decisive(const Verdict *verdict) {
    return verdict->proven == VALUE_WIN || verdict->proven == VALUE_LOSS;
}

/* Gives a short win or loss its exact length and its whole line, which a proof lacks. */
static void sharpen(const Game *game, const GameState *state, Verdict *verdict) {
    if (game == &NINEBOARD && verdict->line_length > 0) {
        int result = tactics_result(state, verdict->line[0], TACTICS_HORIZON);
        if (result != 0) {
            *verdict = tactics_verdict(state, verdict->line[0], result);
        }
    }
}

static Verdict *find_favourite(MoveValues *values) {
    const Verdict *ranked[GAME_MAX_MOVES];
    move_values_rank(values, ranked);
    return &values->verdicts[ranked[0] - values->verdicts];
}

/* An estimate may favour a move that the solver soon refutes. The next best is then tried in its
 * place, until one stands or all are proven. */
static void check_better_move(BackwardPass *pass, const Game *game, ReviewedMove *move,
                              const Budget *budget) {
    MoveValues values;
    move_values_start(&values, game, &move->state);
    move_values_deepen(&values, pass->analyst, RANKING_DEPTH, &(Budget){.deadline = INFINITY});
    Verdict *favourite = NULL;
    Verdict *played = NULL;
    for (int i = 0; i < values.count; i++) {
        Verdict *verdict = &values.verdicts[i];
        sharpen(game, &move->state, verdict);
        favourite = verdict->line[0] == move->best.line[0] ? verdict : favourite;
        played = verdict->line[0] == move->move ? verdict : played;
    }
    if (favourite == NULL || played == NULL) {
        return;
    }
    *favourite = favourite->proven == VALUE_UNKNOWN ? move->best : *favourite;
    *played = played->proven == VALUE_UNKNOWN ? move->played : *played;
    while (find_favourite(&values)->proven != VALUE_WIN) {
        if (favourite->proven != VALUE_UNKNOWN) {
            favourite = find_favourite(&values);
        }
        if (!move_values_solve_one(&values, (int)(favourite - values.verdicts), pass->analyst,
                                   budget)) {
            break;
        }
    }
    pass->nodes += values.nodes;
    move->played = *played;
    Verdict *best = find_favourite(&values);
    move->best = best->proven == VALUE_WIN ? *best : *favourite;
    /* A draw is the position's value only once no other move may win. */
    if (move->best.proven == VALUE_DRAW && move_values_count_proven(&values) < values.count) {
        move->best =
            (Verdict){.depth = RANKING_DEPTH, .line_length = 1, .line = {move->best.line[0]}};
    }
}

/* A position's proof is also one of the move that led to it, and of the position before that if
 * the move wins. */
static void carry_proofs_back(Review *review, int index) {
    for (int i = index; i > 0 && review->moves[i].best.proven != VALUE_UNKNOWN; i--) {
        const ReviewedMove *later = &review->moves[i];
        ReviewedMove *move = &review->moves[i - 1];
        if (move->played.proven != VALUE_UNKNOWN) {
            return;
        }
        move->played = verdict_on_move(&move->state, move->move, &later->state, &later->best);
        if (speaks_for_position(review->game->game, move)) {
            move->best = move->played;
        }
        move->mistake = judge(move);
    }
}

static bool needs_checking(const ReviewedMove *move) {
    return move->mistake != MISTAKE_NONE && move->best.proven == VALUE_UNKNOWN;
}

static void check_better_moves(Review *review, BackwardPass *pass) {
    for (int i = review->count - 1; i >= 0; i--) {
        ReviewedMove *move = &review->moves[i];
        if (!needs_checking(move)) {
            continue;
        }
        int earlier = 0;
        for (int j = 0; j < i; j++) {
            earlier += needs_checking(&review->moves[j]);
        }
        /* The latest is the likeliest to be settled, and matters most. */
        Budget part = meter_budget_share(pass->budget, earlier == 0 ? 1 : LATEST_SHARE);
        check_better_move(pass, review->game->game, move, &part);
        move->mistake = judge(move);
        carry_proofs_back(review, i);
    }
}

static void explain(const Game *game, ReviewedMove *move) {
    Verdict played = move->played;
    Verdict best = move->best;
    sharpen(game, &move->state, &played);
    sharpen(game, &move->state, &best);
    if (move->mistake != MISTAKE_NONE) {
        explain_mistake(&move->explanation, game, &move->state, &played, &best);
        move->refutation = played;
        return;
    }
    MoveValues at_once;
    move_values_start(&at_once, game, &move->state);
    const Verdict *quickest = find_favourite(&at_once);
    GameState after = move->state;
    game->play(&after, move->move);
    bool passes_win =
        quickest->proven == VALUE_WIN && after.outcome != outcome_win_for(move->state.side);
    if (passes_win || (played.proven == VALUE_LOSS && played.turns_to_end == 2)) {
        explain_mistake(&move->explanation, game, &move->state, &played,
                        passes_win ? quickest : NULL);
        move->explanation.count = 0;
    }
}

static const ReviewedMove *find_lost_from(const Review *review) {
    if (!is_decisive(&review->end)) {
        return NULL;
    }
    Side last = review->game->state.side;
    Side loser = review->end.proven == VALUE_LOSS ? last : side_other(last);
    const ReviewedMove *first = NULL;
    for (int i = review->count - 1; i >= 0; i--) {
        const ReviewedMove *move = &review->moves[i];
        if (move->state.side == loser) {
            if (move->best.proven != VALUE_LOSS) {
                break;
            }
            first = move;
        }
    }
    return first;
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
    Budget first_part = meter_budget_share(budget, 1 - CHECKING_SHARE);
    BackwardPass pass = {.analyst = analyst, .budget = &first_part, .proving = true};
    review_backwards(review, &pass);
    pass.budget = budget;
    check_better_moves(review, &pass);
    for (int i = 0; i < review->count; i++) {
        explain(game->game, &review->moves[i]);
    }
    review->lost_from = find_lost_from(review);
    review->losing_move = find_losing_move(review);
    review->nodes = pass.nodes;
    return true;
}

void review_free(Review *review) {
    free(review->moves);
}
