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

long pair_counts_distinct(const PairCounts *pairs) {
    return pair_counts_total(pairs) - pairs->repeats;
}

long pair_counts_games(const PairCounts *pairs) {
    return 2 * pair_counts_total(pairs) + pairs->unpaired_games;
}

double pair_counts_points(const PairCounts *pairs) {
    long half_points = pairs->unpaired_half_points;
    for (int result = 0; result < PAIR_RESULTS; result++) {
        half_points += result * pairs->count[result];
    }
    return (double)half_points / 2;
}

PairCounts pair_counts_reversed(const PairCounts *pairs) {
    PairCounts reversed = *pairs;
    for (int result = 0; result < PAIR_RESULTS; result++) {
        reversed.count[result] = pairs->count[PAIR_RESULTS - 1 - result];
    }
    reversed.unpaired_half_points = 2 * pairs->unpaired_games - pairs->unpaired_half_points;
    return reversed;
}

static double score_of_games(const PairCounts *pairs) {
    return pair_counts_points(pairs) / (double)pair_counts_games(pairs);
}

static double score_of_pairs(const PairCounts *pairs) {
    double sum = 0;
    for (int result = 0; result < PAIR_RESULTS; result++) {
        sum += (double)pairs->count[result] * score_of_result(result);
    }
    return sum / (double)pair_counts_total(pairs);
}

/* How far from the pairs' score the 95% interval reaches towards `extreme`, 0 or 1.
 *
 * One error is the usual one, from the pairs' scatter. But a small or uniform sample understates
 * its own scatter. So a second error is added in quadrature: the pull of the largest share of
 * extreme pairs that a sample of this size could well have missed. It fades as the sample grows. */
static double reach_towards(const PairCounts *pairs, double extreme) {
    double mean = score_of_pairs(pairs);
    double squares = 0;
    for (int result = 0; result < PAIR_RESULTS; result++) {
        squares += (double)pairs->count[result] * pow(score_of_result(result) - mean, 2);
    }
    double variance = squares / (double)pair_counts_total(pairs);
    double size = (double)pair_counts_distinct(pairs);
    double missed_share = 1 - pow(ERROR_RATE, 1 / size);
    return hypot(ELO_Z95 * sqrt(variance / size), missed_share * (extreme - mean));
}

Rating elo_from_pairs(const PairCounts *pairs) {
    Rating rating = RATING_UNKNOWN;
    if (pair_counts_games(pairs) == 0) {
        return rating;
    }
    double score = score_of_games(pairs);
    rating.elo = elo_of_score(score);
    if (pair_counts_total(pairs) > 0) {
        /* Where unpaired games move the score, the interval allows for both scores. */
        rating.low = elo_of_score(fmin(score, score_of_pairs(pairs)) - reach_towards(pairs, 0));
        rating.high = elo_of_score(fmax(score, score_of_pairs(pairs)) + reach_towards(pairs, 1));
    }
    return rating;
}

double elo_likelihood_of_lead(double lead, double other_lead, double standard_error) {
    if (lead * other_lead <= 0) {
        return 0.5;
    }
    double lesser = fabs(lead) < fabs(other_lead) ? lead : other_lead;
    return erfc(-lesser / standard_error / sqrt(2)) / 2;
}

double elo_superiority(const PairCounts *pairs) {
    if (pair_counts_total(pairs) == 0) {
        return NAN;
    }
    double lead = score_of_pairs(pairs) - 0.5;
    return elo_likelihood_of_lead(lead, score_of_games(pairs) - 0.5,
                                  reach_towards(pairs, lead > 0 ? 0 : 1) / ELO_Z95);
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
    double distinct_share = (double)pair_counts_distinct(pairs) / (double)pair_counts_total(pairs);
    double weight[PAIR_RESULTS];
    for (int result = 0; result < PAIR_RESULTS; result++) {
        weight[result] = fmax(distinct_share * (double)pairs->count[result], UNSEEN_WEIGHT);
    }
    state.llr = best_log_likelihood(weight, score_of_elo(bounds.elo1)) -
                best_log_likelihood(weight, score_of_elo(bounds.elo0));
    if (fabs(state.llr) >= state.limit) {
        state.verdict = state.llr > 0 ? SPRT_ACCEPTS_H1 : SPRT_ACCEPTS_H0;
    }
    return state;
}
