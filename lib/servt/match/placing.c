#include "servt/match/placing.h"

#include <math.h>
#include <stdio.h>

const double RUNG_ELO[RUNG_COUNT] = {0, 150, 335, 450, 590, 720, 880, 1065};

/* The posterior is worked out on a grid that reaches well beyond both ends of the ladder. */
enum { LEAST_ELO = -600, ELO_STEP = 5, GRID_POINTS = 500 };

/* A rung is not exactly lookt, and styles differ. This much doubt, in Elo either side, remains
 * after any number of games. */
static const double SCALE_DOUBT = 100;

static const double TAIL = 0.025;

static double grid_elo(int point) {
    return LEAST_ELO + point * ELO_STEP;
}

/* The games are taken to be independent. They come in pairs with the colours swapped, which vary
 * less than that, so the interval errs on the wide side. */
static double log_likelihood(const RungScore scores[RUNG_COUNT], double elo) {
    double sum = 0;
    for (int rung = 0; rung < RUNG_COUNT; rung++) {
        RungScore score = scores[rung];
        if (rung_score_games(score) > 0) {
            double log_odds = (elo - RUNG_ELO[rung]) * M_LN10 / 400;
            sum += rung_score_points(score) * log_odds -
                   (double)rung_score_games(score) * log1p(exp(log_odds));
        }
    }
    return sum;
}

/* For each point, the posterior's weight up to and including it. */
static void accumulate(const RungScore scores[RUNG_COUNT], double below[GRID_POINTS]) {
    double most = -INFINITY;
    for (int point = 0; point < GRID_POINTS; point++) {
        below[point] = log_likelihood(scores, grid_elo(point));
        most = fmax(most, below[point]);
    }
    double sum = 0;
    for (int point = 0; point < GRID_POINTS; point++) {
        sum += exp(below[point] - most);
        below[point] = sum;
    }
}

static double quantile(const double below[GRID_POINTS], double share) {
    int point = 0;
    while (below[point] < share * below[GRID_POINTS - 1]) {
        point++;
    }
    return grid_elo(point);
}

/* Along the line through the two nearest rungs. */
static double depth_at(double elo) {
    int rung = 0;
    while (rung + 2 < RUNG_COUNT && RUNG_ELO[rung + 1] < elo) {
        rung++;
    }
    double share = (elo - RUNG_ELO[rung]) / (RUNG_ELO[rung + 1] - RUNG_ELO[rung]);
    return rung_depth(rung) + share * RUNG_STEP;
}

static int round_within(double number, int least, int most) {
    return (int)lround(fmin(fmax(number, least), most));
}

Placing placing_estimate(const RungScore scores[RUNG_COUNT]) {
    double below[GRID_POINTS];
    accumulate(scores, below);
    double elo = quantile(below, 0.5);
    double low = elo - hypot(elo - quantile(below, TAIL), SCALE_DOUBT);
    double high = elo + hypot(quantile(below, 1 - TAIL) - elo, SCALE_DOUBT);
    return (Placing){.depth = round_within(depth_at(elo), RUNG_STEP, RUNG_TOP),
                     .low = round_within(depth_at(low), DEPTH_BELOW, DEPTH_ABOVE),
                     .high = round_within(depth_at(high), DEPTH_BELOW, DEPTH_ABOVE),
                     .rung = round_within(depth_at(elo) / RUNG_STEP, 1, RUNG_COUNT) - 1};
}

char *placing_text(Placing placing, char text[PLACING_TEXT]) {
    int low = placing.low, high = placing.high;
    char range[48] = "too few games to tell";
    if (low != DEPTH_BELOW && high != DEPTH_ABOVE) {
        snprintf(range, sizeof range, "between %d and %d", low, high);
    } else if (low != DEPTH_BELOW) {
        snprintf(range, sizeof range, "at least %d, and perhaps above %d", low, RUNG_TOP);
    } else if (high != DEPTH_ABOVE) {
        snprintf(range, sizeof range, "at most %d, and perhaps below %d", high, RUNG_STEP);
    }
    if (high == DEPTH_BELOW) {
        snprintf(text, PLACING_TEXT, "weaker than lookt -d %d, the lowest rung", RUNG_STEP);
    } else if (low == DEPTH_ABOVE) {
        snprintf(text, PLACING_TEXT, "stronger than lookt -d %d, the highest rung", RUNG_TOP);
    } else {
        snprintf(text, PLACING_TEXT, "about as strong as lookt -d %d (%s)", placing.depth, range);
    }
    return text;
}
