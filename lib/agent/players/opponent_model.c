#include "agent/players/opponent_model.h"

#include "agent/search/eval.h"

#include <math.h>

/* One of our moves. */
typedef struct {
    Board board; /* after it */
    int32_t model[NETWORK_OUTPUTS];
    int score; /* the opponent's, with its best reply */
    int best_reply;
} Candidate;

/* Short searches that each take the same number of nodes. */
typedef struct {
    Engine *engine;
    EngineLimits limits;
    uint64_t nodes; /* of all so far */
} Scout;

/* Among `replies`, or with 0 among all. */
static EngineResult search_replies(Scout *scout, const Board *board, unsigned replies) {
    scout->limits.moves = replies;
    EngineResult result = engine_search(scout->engine, board, &scout->limits);
    scout->nodes += result.nodes;
    result.score = score_clamp(result.score, -LURE_CLEAR_SCORE, LURE_CLEAR_SCORE);
    return result;
}

/* The score that the opponent is expected to give away with its reply. Its chances to win are
 * averaged, not its scores, or one unlikely blunder would outweigh a likely slip. */
static double expected_slip(Scout *scout, const Candidate *move) {
    unsigned replies = board_safe_moves(&move->board);
    int32_t likeliest = move->model[eval_likeliest_move(move->model, replies)];
    double kept = 0, all_odds = 0;
    for (; replies != 0; replies &= replies - 1) {
        int cell = grid_first(replies);
        double odds = exp(LURE_SHARPNESS * (move->model[cell] - likeliest) / OUTPUT_ONE);
        if (odds >= LURE_LEAST_ODDS) {
            int score = cell == move->best_reply
                            ? move->score
                            : search_replies(scout, &move->board, 1U << cell).score;
            kept += odds * exp(score_clamp(score - move->score, -LURE_MOST_SLIP, 0) /
                               LURE_SCORE_PER_LOGIT);
            all_odds += odds;
        }
    }
    return -LURE_SCORE_PER_LOGIT * log(kept / all_odds);
}

static void add_slips(Scout *scout, Candidate *candidates, unsigned moves, int bonus[GRID_CELLS]) {
    int best = -SCORE_INFINITE;
    for (unsigned rest = moves; rest != 0; rest &= rest - 1) {
        Candidate *move = &candidates[grid_first(rest)];
        EngineResult result = search_replies(scout, &move->board, 0);
        move->score = result.score;
        move->best_reply = result.line[0];
        best = score_max(best, bonus[grid_first(rest)] - move->score);
    }
    double slips[GRID_CELLS] = {0};
    for (; moves != 0; moves &= moves - 1) {
        int cell = grid_first(moves);
        bool is_close = bonus[cell] - candidates[cell].score >= best - LURE_MARGIN;
        if (is_close && scout->nodes < LURE_MOST_SEARCHES * scout->limits.nodes) {
            slips[cell] = expected_slip(scout, &candidates[cell]);
        }
    }
    /* A search that was cut short would make its move look better or worse than the others. */
    if (!meter_budget_is_spent(&scout->limits.budget)) {
        for (int cell = 0; cell < GRID_CELLS; cell++) {
            bonus[cell] += (int)(LURE_SLIP_WEIGHT * slips[cell]);
        }
    }
}

uint64_t opponent_rate_lures(Engine *engine, const Board *board, const Budget *budget,
                             double effort, int bonus[GRID_CELLS]) {
    Network model = network_of(network_opponent_weights());
    Candidate candidates[GRID_CELLS];
    unsigned open = 0; /* the moves that leave the opponent a choice */
    unsigned moves = board_distinct_moves(board, board_safe_moves(board));
    for (unsigned rest = moves; rest != 0; rest &= rest - 1) {
        int cell = grid_first(rest);
        Candidate *move = &candidates[cell];
        move->board = board_after(board, cell);
        unsigned replies = board_safe_moves(&move->board);
        if (replies != 0) { /* Otherwise the game ends, and there is nothing to guess. */
            network_evaluate(&model, &move->board, move->model);
            bonus[cell] = (int)(-LURE_MODEL_WEIGHT * eval_output_score(move->model[OUTPUT_VALUE]));
            open |= (unsigned)!moves_are_single(replies) << cell;
        }
    }
    uint64_t nodes = (uint64_t)fmin(effort / LURE_SEARCHES, LURE_MOST_NODES);
    Scout scout = {.engine = engine,
                   .limits = {.budget = *budget, .nodes = nodes, .one_thread = true}};
    if (nodes >= LURE_LEAST_NODES) {
        add_slips(&scout, candidates, open, bonus);
    }
    return scout.nodes + grid_count(moves);
}
