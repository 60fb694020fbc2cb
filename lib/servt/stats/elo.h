/* Statistics of two players. Their games come in pairs: one opening played with both colours.
 *
 * Every game counts towards an estimate, so that Elo agrees with the score. How sure that estimate
 * is depends on the distinct pairs alone: an exact repeat brings no news, and a game without its
 * partner may only show that X has the advantage. */
#ifndef SERVT_STATS_ELO_H
#define SERVT_STATS_ELO_H

#include <math.h>

enum { PAIR_RESULTS = 5 };

/* Of the normal distribution, 95% lies within this many standard deviations. */
#define ELO_Z95 1.959963984540054

typedef struct {
    long count[PAIR_RESULTS]; /* pairs that gave the first player 0, 1/2, 1, 3/2 and 2 points */
    long repeats;             /* those of them that are exact repeats of another */
    long unpaired_games;
    long unpaired_half_points; /* the first player's */
} PairCounts;

/* An estimate with its 95% interval. A bound that the games do not give is infinite, and so is
 * the estimate after a clean sweep. With no games at all, the estimate is NAN. */
typedef struct {
    double elo, low, high;
} Rating;

#define RATING_UNKNOWN ((Rating){NAN, -INFINITY, INFINITY})

typedef struct {
    double elo0, elo1; /* logistic Elo under each hypothesis; elo0 < elo1 */
} SprtBounds;

typedef enum { SPRT_UNDECIDED, SPRT_ACCEPTS_H0, SPRT_ACCEPTS_H1 } SprtVerdict;

typedef struct {
    double llr;   /* log-likelihood ratio of H1 to H0 */
    double limit; /* the test ends at -limit or +limit, for 5% errors of each kind */
    SprtVerdict verdict;
} SprtState;

long pair_counts_total(const PairCounts *pairs);
long pair_counts_distinct(const PairCounts *pairs);

/* Of all the games, paired or not: their number, and the first player's points. */
long pair_counts_games(const PairCounts *pairs);
double pair_counts_points(const PairCounts *pairs);

/* The same pairs as the second player sees them. */
PairCounts pair_counts_reversed(const PairCounts *pairs);

/* The first player's Elo above the second's. */
Rating elo_from_pairs(const PairCounts *pairs);

/* Likelihood of superiority: the chance, from 0 to 1, that the first player is the stronger.
 * NAN without a pair. */
double elo_superiority(const PairCounts *pairs);

/* The likelihood that a lead is real, from two estimates of it with this standard error. The more
 * cautious estimate decides. */
double elo_likelihood_of_lead(double lead, double other_lead, double standard_error);

/* The generalized sequential probability ratio test, on the pairs. */
SprtState elo_sprt(const PairCounts *pairs, SprtBounds bounds);

#endif
