/* The Bradley-Terry model gives each player a strength, such that the difference of two strengths
 * is the natural logarithm of the odds in their games. Newton's method finds the likeliest
 * strengths. The prior is one drawn game for each player against a player of strength 0, which
 * keeps a clean sweep finite.
 *
 * The model is fitted twice, for the reason in elo.h: to every game for the estimates, and to the
 * distinct pairs for the intervals. The two games of a pair are not independent, so the intervals
 * come from the pairs' own scatter about the fit (the sandwich estimator), and not from the
 * likelihood's curvature alone. */
#include "servt/stats/bradley_terry.h"

#include <stdlib.h>
#include <string.h>

#define ELO_PER_LOGIT 173.71779276130073 /* 400 / ln 10 */
#define PRECISION 1e-7
#define LONGEST_STEP 1.0 /* Newton's method overshoots where the likelihood is flat. */

/* Pairs with no scatter then give the interval that elo_from_pairs gives them. */
#define LEAST_SCATTER 2.3

/* A scatter measured on N pairs is too small, and uncertain itself. Bessel's correction and
 * Student's t together widen the interval by close to this much over N. */
#define SMALL_SAMPLE_WIDENING 1.7

enum { MAX_STEPS = 200 };

struct BradleyTerry {
    const Meeting *meetings;
    int meeting_count;
    int size;
    bool pairs_only;   /* which of the two fits is being made */
    double *estimate;  /* by player: the strength from every game */
    double *strength;  /* by player: the strength in the fit being made, and at last the second */
    double *vector;    /* by player: the input and output of solve */
    double *curvature; /* the lower triangle of a size x size matrix, then its Cholesky factor */
    double *scatter;   /* by meeting: the variance of its points */
    double widening;
    double storage[];
};

static double expected_score(double advantage) {
    return 1 / (1 + exp(-advantage));
}

static double game_variance(double advantage) {
    return expected_score(advantage) * expected_score(-advantage);
}

static double advantage_in(const BradleyTerry *fit, const Meeting *meeting) {
    return fit->strength[meeting->first] - fit->strength[meeting->second];
}

static double games_in(const BradleyTerry *fit, const Meeting *meeting) {
    const PairCounts *pairs = &meeting->pairs;
    return (double)(fit->pairs_only ? 2 * pair_counts_distinct(pairs) : pair_counts_games(pairs));
}

/* The sum over a meeting's pairs of (points - expected points) to a power, scaled down to as many
 * pairs as are distinct. */
static double residual_moment(const BradleyTerry *fit, const Meeting *meeting, int power) {
    const PairCounts *pairs = &meeting->pairs;
    double expected = 2 * expected_score(advantage_in(fit, meeting));
    double sum = 0;
    for (int result = 0; result < PAIR_RESULTS; result++) {
        sum += (double)pairs->count[result] * pow(result / 2.0 - expected, power);
    }
    return sum * (double)pair_counts_distinct(pairs) / fmax(1, (double)pair_counts_total(pairs));
}

/* The first player's points, less those that the fit expects. */
static double residual(const BradleyTerry *fit, const Meeting *meeting) {
    if (fit->pairs_only) {
        return residual_moment(fit, meeting, 1);
    }
    return pair_counts_points(&meeting->pairs) -
           games_in(fit, meeting) * expected_score(advantage_in(fit, meeting));
}

static double *row_of(const BradleyTerry *fit, int player) {
    return fit->curvature + (size_t)player * (size_t)fit->size;
}

/* Sets `vector` to the log-likelihood's gradient, and `curvature` to minus its Hessian. */
static void differentiate(BradleyTerry *fit) {
    for (int player = 0; player < fit->size; player++) {
        memset(row_of(fit, player), 0, (size_t)player * sizeof(double));
        row_of(fit, player)[player] = game_variance(fit->strength[player]);
        fit->vector[player] = 0.5 - expected_score(fit->strength[player]);
    }
    for (int i = 0; i < fit->meeting_count; i++) {
        const Meeting *meeting = &fit->meetings[i];
        int a = meeting->first;
        int b = meeting->second;
        double slope = residual(fit, meeting);
        double weight = games_in(fit, meeting) * game_variance(advantage_in(fit, meeting));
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

static void factorise(BradleyTerry *fit) {
    for (int i = 0; i < fit->size; i++) {
        double *row = row_of(fit, i);
        for (int j = 0; j < i; j++) {
            row[j] = (row[j] - dot(row, row_of(fit, j), j)) / row_of(fit, j)[j];
        }
        row[i] = sqrt(fmax(row[i] - dot(row, row, i), PRECISION));
    }
}

/* Divides `vector` by the factorised curvature. */
static void solve(BradleyTerry *fit) {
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

static void find_strengths(BradleyTerry *fit) {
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

static void measure_scatter(BradleyTerry *fit) {
    double pairs = 0;
    for (int i = 0; i < fit->meeting_count; i++) {
        const Meeting *meeting = &fit->meetings[i];
        double if_independent = games_in(fit, meeting) * game_variance(advantage_in(fit, meeting));
        fit->scatter[i] =
            fmax(residual_moment(fit, meeting, 2), fmin(if_independent, LEAST_SCATTER));
        pairs += (double)pair_counts_distinct(&meeting->pairs);
    }
    double pairs_per_strength = fmax(1, pairs / (fit->size - 1));
    fit->widening = 1 + SMALL_SAMPLE_WIDENING / pairs_per_strength;
}

BradleyTerry *bradley_terry_fit(const Meeting meetings[], int meeting_count, int player_count) {
    size_t size = (size_t)player_count;
    size_t numbers = size * (size + 3) + (size_t)meeting_count;
    BradleyTerry *fit = calloc(1, sizeof *fit + numbers * sizeof(double));
    if (fit == NULL) {
        return NULL;
    }
    fit->meetings = meetings;
    fit->meeting_count = meeting_count;
    fit->size = player_count;
    fit->estimate = fit->storage;
    fit->strength = fit->estimate + size;
    fit->vector = fit->strength + size;
    fit->curvature = fit->vector + size;
    fit->scatter = fit->curvature + size * size;
    find_strengths(fit);
    memcpy(fit->estimate, fit->strength, size * sizeof(double));
    fit->pairs_only = true;
    find_strengths(fit);
    measure_scatter(fit);
    return fit;
}

/* A weighted sum of strengths, as each of the two fits has it. */
typedef struct {
    double from_games, from_pairs;
    double standard_error;
} Contrast;

/* Takes the weights from `vector`. */
static Contrast measure_contrast(BradleyTerry *fit) {
    Contrast contrast = {.from_games = dot(fit->vector, fit->estimate, fit->size),
                         .from_pairs = dot(fit->vector, fit->strength, fit->size)};
    solve(fit);
    double variance = 0;
    for (int player = 0; player < fit->size; player++) {
        variance += game_variance(fit->strength[player]) * pow(fit->vector[player], 2);
    }
    for (int i = 0; i < fit->meeting_count; i++) {
        double pull = fit->vector[fit->meetings[i].first] - fit->vector[fit->meetings[i].second];
        variance += fit->scatter[i] * pull * pull;
    }
    contrast.standard_error = fit->widening * sqrt(variance);
    return contrast;
}

/* Only the prior limits a player who never dropped a point, or never took one. */
typedef struct {
    bool below, above;
} Bounded;

static Bounded bounded_by_pairs(const BradleyTerry *fit, int player) {
    Bounded bounded = {false, false};
    for (const Meeting *meeting = fit->meetings; meeting < fit->meetings + fit->meeting_count;
         meeting++) {
        if (meeting->first == player || meeting->second == player) {
            PairCounts own =
                meeting->first == player ? meeting->pairs : pair_counts_reversed(&meeting->pairs);
            bounded.below |= own.count[0] < pair_counts_total(&own);
            bounded.above |= own.count[PAIR_RESULTS - 1] < pair_counts_total(&own);
        }
    }
    return bounded;
}

Rating bradley_terry_rating(BradleyTerry *fit, int player) {
    for (int other = 0; other < fit->size; other++) {
        fit->vector[other] = (other == player) - 1.0 / fit->size;
    }
    Contrast lead = measure_contrast(fit);
    double low = fmin(lead.from_games, lead.from_pairs) - ELO_Z95 * lead.standard_error;
    double high = fmax(lead.from_games, lead.from_pairs) + ELO_Z95 * lead.standard_error;
    Bounded bounded = bounded_by_pairs(fit, player);
    return (Rating){.elo = ELO_PER_LOGIT * lead.from_games,
                    .low = bounded.below ? ELO_PER_LOGIT * low : -INFINITY,
                    .high = bounded.above ? ELO_PER_LOGIT * high : INFINITY};
}

static bool has_pairs(const BradleyTerry *fit, int player) {
    Bounded bounded = bounded_by_pairs(fit, player);
    return bounded.below || bounded.above;
}

double bradley_terry_superiority(BradleyTerry *fit, int player, int other) {
    if (!has_pairs(fit, player) || !has_pairs(fit, other)) {
        return NAN;
    }
    for (int i = 0; i < fit->size; i++) {
        fit->vector[i] = (i == player) - (i == other);
    }
    Contrast lead = measure_contrast(fit);
    return elo_likelihood_of_lead(lead.from_games, lead.from_pairs, lead.standard_error);
}

void bradley_terry_free(BradleyTerry *fit) {
    free(fit);
}
