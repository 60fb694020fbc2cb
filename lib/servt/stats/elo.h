/* Statistics of two players, from pairs of games: one opening played with both colours. */
#ifndef SERVT_STATS_ELO_H
#define SERVT_STATS_ELO_H

#include <math.h>

enum { PAIR_RESULTS = 5 };

/* Of the normal distribution, 95% lies within this many standard deviations. */
#define ELO_Z95 1.959963984540054

/* How many pairs gave the first player 0, 1/2, 1, 3/2 and 2 points. */
typedef struct {
    long count[PAIR_RESULTS];
} PairCounts;

/* An estimate with its 95% interval. A bound that the games do not give is infinite, and so is
 * the estimate after a clean sweep. With no pairs at all, the estimate is NAN. */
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

/* The same pairs as the second player sees them. */
PairCounts pair_counts_reversed(const PairCounts *pairs);

/* The first player's Elo above the second's. */
Rating elo_from_pairs(const PairCounts *pairs);

/* Likelihood of superiority: the chance, from 0 to 1, that the first player is the stronger. */
double elo_superiority(const PairCounts *pairs);

/* The generalized sequential probability ratio test. */
SprtState elo_sprt(const PairCounts *pairs, SprtBounds bounds);

#endif
