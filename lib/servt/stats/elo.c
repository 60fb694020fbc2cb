#include "servt/stats/elo.h"

#define ERROR_RATE 0.05

/* The weight given to a result that no pair has had, so that each hypothesis can be fitted. */
#define UNSEEN_WEIGHT 1e-3

enum { BISECTIONS = 60 };

static double score_of_result(int result) {
    return (double)result / (PAIR_RESULTS - 1);
}

static double elo_of_score(double score) {
    if (score <= 0) {
        return -INFINITY;
    }
    return score >= 1 ? INFINITY : 400 * log10(score / (1 - score));
}

static double score_of_elo(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

long pair_counts_total(const PairCounts *pairs) {
    long total = 0;
    for (int result = 0; result < PAIR_RESULTS; result++) {
        total += pairs->count[result];
    }
    return total;
}

PairCounts pair_counts_reversed(const PairCounts *pairs) {
    PairCounts reversed;
    for (int result = 0; result < PAIR_RESULTS; result++) {
        reversed.count[result] = pairs->count[PAIR_RESULTS - 1 - result];
    }
    return reversed;
}

static double mean_score(const PairCounts *pairs) {
    double sum = 0;
    for (int result = 0; result < PAIR_RESULTS; result++) {
        sum += (double)pairs->count[result] * score_of_result(result);
    }
    return sum / (double)pair_counts_total(pairs);
}

/* How far from the mean score the 95% interval reaches towards `extreme`, 0 or 1.
 *
 * A small or uniform sample understates its own variance. So the reach is at least the pull of
 * the largest share of extreme pairs that a sample of this size could well have missed. */
static double reach_towards(const PairCounts *pairs, double extreme) {
    double total = (double)pair_counts_total(pairs);
    double mean = mean_score(pairs);
    double squares = 0;
    for (int result = 0; result < PAIR_RESULTS; result++) {
        squares += (double)pairs->count[result] * pow(score_of_result(result) - mean, 2);
    }
    double missed_share = 1 - pow(ERROR_RATE, 1 / total);
    return fmax(ELO_Z95 * sqrt(squares) / total, missed_share * fabs(extreme - mean));
}

Rating elo_from_pairs(const PairCounts *pairs) {
    if (pair_counts_total(pairs) == 0) {
        return RATING_UNKNOWN;
    }
    double mean = mean_score(pairs);
    return (Rating){.elo = elo_of_score(mean),
                    .low = elo_of_score(mean - reach_towards(pairs, 0)),
                    .high = elo_of_score(mean + reach_towards(pairs, 1))};
}

double elo_superiority(const PairCounts *pairs) {
    if (pair_counts_total(pairs) == 0) {
        return 0.5;
    }
    double lead = mean_score(pairs) - 0.5;
    double deviation = reach_towards(pairs, lead > 0 ? 0 : 1) / ELO_Z95;
    return erfc(-lead / deviation / sqrt(2)) / 2;
}

/* The log-likelihood, up to a constant, of the likeliest distribution whose mean is `mean`. That
 * distribution divides each result's weight by 1 + tilt * (score - mean), for one tilt. */
static double best_log_likelihood(const double weight[PAIR_RESULTS], double mean) {
    double low = -1 / (1 - mean);
    double high = 1 / mean;
    for (int step = 0; step < BISECTIONS; step++) {
        double tilt = (low + high) / 2;
        double excess = 0;
        for (int result = 0; result < PAIR_RESULTS; result++) {
            double offset = score_of_result(result) - mean;
            excess += weight[result] * offset / (1 + tilt * offset);
        }
        *(excess > 0 ? &low : &high) = tilt;
    }
    double sum = 0;
    for (int result = 0; result < PAIR_RESULTS; result++) {
        sum -= weight[result] * log1p((low + high) / 2 * (score_of_result(result) - mean));
    }
    return sum;
}

SprtState elo_sprt(const PairCounts *pairs, SprtBounds bounds) {
    SprtState state = {.limit = log((1 - ERROR_RATE) / ERROR_RATE)};
    if (pair_counts_total(pairs) == 0) {
        return state;
    }
    double weight[PAIR_RESULTS];
    for (int result = 0; result < PAIR_RESULTS; result++) {
        weight[result] = fmax((double)pairs->count[result], UNSEEN_WEIGHT);
    }
    state.llr = best_log_likelihood(weight, score_of_elo(bounds.elo1)) -
                best_log_likelihood(weight, score_of_elo(bounds.elo0));
    if (fabs(state.llr) >= state.limit) {
        state.verdict = state.llr > 0 ? SPRT_ACCEPTS_H1 : SPRT_ACCEPTS_H0;
    }
    return state;
}
