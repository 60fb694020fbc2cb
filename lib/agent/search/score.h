/* Scores, for the side to move. Only a proof gives one beyond SCORE_MAX_ESTIMATE. */
#ifndef AGENT_SEARCH_SCORE_H
#define AGENT_SEARCH_SCORE_H

#include <stdbool.h>

enum {
    SCORE_PER_LOGIT = 240, /* so 100 is about 60% to win, and 400 about 84% */
    SCORE_MAX_ESTIMATE = 9000,
    SCORE_WIN = 10000, /* less the moves until the winning one has been played */
    SCORE_INFINITE = 10001
};

static inline bool score_is_win(int score) {
    return score > SCORE_MAX_ESTIMATE;
}

static inline bool score_is_loss(int score) {
    return score < -SCORE_MAX_ESTIMATE;
}

static inline bool score_is_proven(int score) {
    return score_is_win(score) || score_is_loss(score);
}

static inline int score_moves_to_end(int score) {
    return SCORE_WIN - (score < 0 ? -score : score);
}

static inline int score_max(int a, int b) {
    return a > b ? a : b;
}

static inline int score_min(int a, int b) {
    return a < b ? a : b;
}

static inline int score_clamp(int score, int least, int most) {
    return score_max(least, score_min(score, most));
}

static inline int score_as_estimate(int score) {
    return score_clamp(score, -SCORE_MAX_ESTIMATE, SCORE_MAX_ESTIMATE);
}

/* Neither changes a proven score nor makes one. */
static inline int score_with_bonus(int score, int bonus) {
    return score_is_proven(score) ? score : score_as_estimate(score + bonus);
}

#endif
