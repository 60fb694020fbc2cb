/* How a search that is not full width spends its depth, and how far it trusts what it finds. None
 * of this can make or change a proven score. */
#ifndef AGENT_SEARCH_SELECTIVITY_H
#define AGENT_SEARCH_SELECTIVITY_H

#include "agent/search/eval.h"
#include "agent/search/table.h"

/* The static score, moved towards a table entry whose bound says that it is wrong. */
static inline int selective_expected_score(const Tuning *tuning, int static_score,
                                           const TableEntry *entry) {
    int error = entry->score - static_score;
    bool shown = entry->bound & (error > 0 ? BOUND_LOWER : BOUND_UPPER);
    return shown && !score_is_proven(entry->score)
               ? static_score + error * tuning->table_share / TUNING_SCALE
               : static_score;
}

/* A position whose expected score is far outside a null window is unlikely to matter. */
static inline int selective_window_reduction(const Tuning *tuning, int expected, int alpha,
                                             int beta) {
    if (beta - alpha > 1) {
        return 0;
    }
    return expected >= beta ? (expected - beta) * tuning->lead_reduction / TUNING_SCALE
                            : (alpha - expected) * tuning->trail_reduction / TUNING_SCALE;
}

/* The depth that the likeliest move takes: little if it is obvious, and more the more rivals it
 * has. So depth measures how unlikely a line is (realisation-probability search). */
static inline int selective_move_cost(const Tuning *tuning, const int priors[GRID_CELLS],
                                      unsigned moves) {
    int likeliest = eval_likeliest_move(priors, moves);
    int rivalry = 0;
    for (moves ^= 1U << likeliest; moves != 0; moves &= moves - 1) {
        rivalry += score_max(RIVAL_MARGIN + priors[grid_first(moves)] - priors[likeliest], 0);
    }
    return tuning->move_cost +
           tuning->doubt_cost * rivalry / (RIVAL_MARGIN + rivalry / RIVALS_CROWDING);
}

/* Minimax passes one leaf's error all the way up. Blending a little of each static score into the
 * best move's averages the errors along the line. */
typedef struct {
    int static_score;
    int share; /* of the static score, below TUNING_SCALE */
} Blend;

/* Rounds down. The offset keeps the dividend positive. */
static inline int blend_score(Blend blend, int score) {
    int sum = score * (TUNING_SCALE - blend.share) + blend.static_score * blend.share;
    return score_is_proven(score) ? score
                                  : (sum + SCORE_WIN * TUNING_SCALE) / TUNING_SCALE - SCORE_WIN;
}

/* The least score whose blend reaches the goal. */
static inline int blend_least_for(Blend blend, int goal) {
    if (score_is_proven(goal)) {
        return goal;
    }
    int kept = TUNING_SCALE - blend.share;
    int needed = goal * TUNING_SCALE - blend.static_score * blend.share;
    int least = needed / kept + (needed % kept > 0);
    return score_clamp(least, -SCORE_MAX_ESTIMATE, SCORE_MAX_ESTIMATE + 1);
}

/* Turns a window for the blend into the window for the moves. A null window stays one. */
static inline void blend_widen(Blend blend, int *alpha, int *beta) {
    if (blend.share > 0) {
        *alpha = blend_least_for(blend, *alpha + 1) - 1;
        *beta = blend_least_for(blend, *beta);
    }
}

#endif
