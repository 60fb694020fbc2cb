/* Newton's method finds the strengths, in natural logarithms of odds. The prior is one drawn game
 * for each player against a player of strength 0, which keeps a clean sweep finite. The two games
 * of a pair are not independent, so the intervals come from the pairs' own scatter about the fit
 * (the sandwich estimator) and not from the likelihood's curvature alone. */
#include "servt/stats/bradley_terry.h"

#include <stdlib.h>
#include <string.h>

#define ELO_PER_LOGIT 173.71779276130073 /* 400 / ln 10 */
#define PRECISION 1e-7
#define LONGEST_STEP 1.0 /* Newton's method overshoots where the likelihood is flat. */

/* Pairs with no scatter then give the interval that elo_from_pairs gives them. */
#define LEAST_SCATTER 2.3

enum { MAX_STEPS = 200 };

typedef struct {
    const Meeting *meetings;
    int meeting_count;
    int size;
    double *strength;  /* by player */
    double *vector;    /* by player: the input and output of solve */
    double *curvature; /* the lower triangle of a size x size matrix, then its Cholesky factor */
    double *scatter;   /* by meeting: the variance of its points */
} Fit;

static double expected_score(double advantage) {
    return 1 / (1 + exp(-advantage));
}

static double game_variance(double advantage) {
    return expected_score(advantage) * expected_score(-advantage);
}

static double advantage_in(const Fit *fit, const Meeting *meeting) {
    return fit->strength[meeting->first] - fit->strength[meeting->second];
}

static double games_in(const Meeting *meeting) {
    return 2 * (double)pair_counts_total(&meeting->pairs);
}

/* The sum over a meeting's pairs of (points - expected points), or of its square. */
static double surprise(const Fit *fit, const Meeting *meeting, bool squared) {
    double expected = 2 * expected_score(advantage_in(fit, meeting));
    double sum = 0;
    for (int result = 0; result < PAIR_RESULTS; result++) {
        double gap = result / 2.0 - expected;
        sum += (double)meeting->pairs.count[result] * (squared ? gap * gap : gap);
    }
    return sum;
}

static double *row_of(const Fit *fit, int player) {
    return fit->curvature + (size_t)player * (size_t)fit->size;
}

/* Sets `vector` to the log-likelihood's gradient, and `curvature` to minus its Hessian. */
static void differentiate(Fit *fit) {
    for (int player = 0; player < fit->size; player++) {
        memset(row_of(fit, player), 0, (size_t)player * sizeof(double));
        row_of(fit, player)[player] = game_variance(fit->strength[player]);
        fit->vector[player] = 0.5 - expected_score(fit->strength[player]);
    }
    for (int i = 0; i < fit->meeting_count; i++) {
        const Meeting *meeting = &fit->meetings[i];
        int a = meeting->first;
        int b = meeting->second;
        double slope = surprise(fit, meeting, false);
        double weight = games_in(meeting) * game_variance(advantage_in(fit, meeting));
        fit->vector[a] += slope;
        fit->vector[b] -= slope;
        row_of(fit, a)[a] += weight;
        row_of(fit, b)[b] += weight;
        row_of(fit, a > b ? a : b)[a > b ? b : a] -= weight;
    }
}

static double dot(const double *a, const double *b, int length) {
    double sum = 0;
    for (int i = 0; i < length; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

static void factorise(Fit *fit) {
    for (int i = 0; i < fit->size; i++) {
        double *row = row_of(fit, i);
        for (int j = 0; j < i; j++) {
            row[j] = (row[j] - dot(row, row_of(fit, j), j)) / row_of(fit, j)[j];
        }
        row[i] = sqrt(fmax(row[i] - dot(row, row, i), PRECISION));
    }
}

/* Divides `vector` by the factorised curvature. */
static void solve(Fit *fit) {
    double *vector = fit->vector;
    for (int i = 0; i < fit->size; i++) {
        vector[i] = (vector[i] - dot(row_of(fit, i), vector, i)) / row_of(fit, i)[i];
    }
    for (int i = fit->size - 1; i >= 0; i--) {
        vector[i] /= row_of(fit, i)[i];
        for (int j = 0; j < i; j++) {
            vector[j] -= row_of(fit, i)[j] * vector[i];
        }
    }
}

static void find_strengths(Fit *fit) {
    double longest = INFINITY;
    for (int step = 0; step < MAX_STEPS && longest > PRECISION; step++) {
        differentiate(fit);
        factorise(fit);
        solve(fit);
        longest = 0;
        for (int player = 0; player < fit->size; player++) {
            longest = fmax(longest, fabs(fit->vector[player]));
        }
        for (int player = 0; player < fit->size; player++) {
            fit->strength[player] += fit->vector[player] / fmax(1, longest / LONGEST_STEP);
        }
    }
}

static void measure_scatter(Fit *fit) {
    for (int i = 0; i < fit->meeting_count; i++) {
        const Meeting *meeting = &fit->meetings[i];
        double if_independent = games_in(meeting) * game_variance(advantage_in(fit, meeting));
        fit->scatter[i] = fmax(surprise(fit, meeting, true), fmin(if_independent, LEAST_SCATTER));
    }
}

/* The variance of a player's strength less the average, in which `share` weighs each player. */
static double variance_of(Fit *fit, int player, const double share[]) {
    for (int other = 0; other < fit->size; other++) {
        fit->vector[other] = (other == player) - share[other];
    }
    solve(fit);
    double variance = 0;
    for (int other = 0; other < fit->size; other++) {
        variance += game_variance(fit->strength[other]) * pow(fit->vector[other], 2);
    }
    for (int i = 0; i < fit->meeting_count; i++) {
        double pull = fit->vector[fit->meetings[i].first] - fit->vector[fit->meetings[i].second];
        variance += fit->scatter[i] * pull * pull;
    }
    return variance;
}

static void find_shares(const Fit *fit, double share[]) {
    for (int i = 0; i < fit->meeting_count; i++) {
        if (games_in(&fit->meetings[i]) > 0) {
            share[fit->meetings[i].first] = share[fit->meetings[i].second] = 1;
        }
    }
    double rated = fmax(1, dot(share, share, fit->size));
    for (int player = 0; player < fit->size; player++) {
        share[player] /= rated;
    }
}

/* Only the prior limits a player who never dropped a point, or never took one. So every rating
 * starts without bounds, and this marks the sides on which the games give one. */
static void mark_bounded_sides(const Fit *fit, Rating ratings[]) {
    for (int i = 0; i < fit->meeting_count; i++) {
        const Meeting *meeting = &fit->meetings[i];
        long total = pair_counts_total(&meeting->pairs);
        if (meeting->pairs.count[0] < total) {
            ratings[meeting->first].low = ratings[meeting->second].high = 0;
        }
        if (meeting->pairs.count[PAIR_RESULTS - 1] < total) {
            ratings[meeting->first].high = ratings[meeting->second].low = 0;
        }
    }
}

static void rate(Fit *fit, const double share[], Rating ratings[]) {
    for (int player = 0; player < fit->size; player++) {
        ratings[player] = RATING_UNKNOWN;
    }
    mark_bounded_sides(fit, ratings);
    double average = dot(share, fit->strength, fit->size);
    for (int player = 0; player < fit->size; player++) {
        if (share[player] > 0) {
            Rating *rating = &ratings[player];
            double margin = ELO_PER_LOGIT * ELO_Z95 * sqrt(variance_of(fit, player, share));
            rating->elo = ELO_PER_LOGIT * (fit->strength[player] - average);
            rating->low += rating->elo - margin;
            rating->high += rating->elo + margin;
        }
    }
}

bool bradley_terry_fit(const Meeting meetings[], int meeting_count, int player_count,
                       Rating ratings[]) {
    size_t size = (size_t)player_count;
    double *share = calloc(size * (size + 3) + (size_t)meeting_count, sizeof *share);
    if (share == NULL) {
        return false;
    }
    Fit fit = {.meetings = meetings,
               .meeting_count = meeting_count,
               .size = player_count,
               .strength = share + size,
               .vector = share + 2 * size,
               .curvature = share + 3 * size,
               .scatter = share + size * (size + 3)};
    find_strengths(&fit);
    measure_scatter(&fit);
    find_shares(&fit, share);
    rate(&fit, share, ratings);
    free(share);
    return true;
}
