/* Where an agent stands among the rungs, from its scores against them.
 *
 * The rungs' Elo ratings are known, so every game, against any rung, is evidence of the agent's.
 * The estimate is the median of the Bayesian posterior under a flat prior. */
#ifndef SERVT_MATCH_PLACING_H
#define SERVT_MATCH_PLACING_H

#include "common/protocol/rung.h"

/* These stand for any depth beyond the ends of the ladder. */
enum { DEPTH_BELOW = RUNG_STEP - 1, DEPTH_ABOVE = RUNG_TOP + 1 };

/* Above the lowest rung. docs/figures.md says how they were measured. */
extern const double RUNG_ELO[RUNG_COUNT];

/* The agent's, against one rung. */
typedef struct {
    long wins, draws, losses;
} RungScore;

/* In lookt's depths, to the nearest whole one. An odd depth is halfway between two rungs. */
typedef struct {
    int depth;     /* never beyond the ladder */
    int low, high; /* the 95% interval */
    int rung;      /* the index of the nearest rung */
} Placing;

static inline long rung_score_games(RungScore score) {
    return score.wins + score.draws + score.losses;
}

static inline double rung_score_points(RungScore score) {
    return (double)score.wins + (double)score.draws / 2;
}

Placing placing_estimate(const RungScore scores[RUNG_COUNT]);

/* Whether the interval is no wider than a rung either side. */
static inline bool placing_is_narrow(Placing placing) {
    return placing.high - placing.low <= 2 * RUNG_STEP;
}

/* "about as strong as lookt -d 6 (between 4 and 8)", or the like. Returns `text`. */
enum { PLACING_TEXT = 96 };
char *placing_text(Placing placing, char text[PLACING_TEXT]);

#endif
