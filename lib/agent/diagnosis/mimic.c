#include "agent/diagnosis/mimic.h"

#include <math.h>

enum {
    FITTED_MOVES = 80, /* on which a suspect's depth and evaluation are chosen */
    COMPARED_MOVES = 400,
    EARLY_MISSES = 2, /* allowed beyond HOPELESS_SHARE, before a search is given up */
    MOST_GUESSED_DEPTH = 5,
    MOST_DEPTH = 6
};

/* Of its moves, that a search does not repeat. */
static const double HARDLY_MISSED = 0.005;
static const double USUALLY_MISSED = 0.02;
static const double MOST_MISSED = 0.07;
static const double HOPELESS_SHARE = 0.2;

/* Of the times that it would err unseeing. */
static const double LEAST_BLINDNESS = 0.25;

/* As logs of odds. Against its habits, a likeness that is not all but exact needs the second. The
 * lead is over any other suspect. */
static const double LEAST_EVIDENCE = 10;
static const double STRONG_EVIDENCE = 80;
static const double LEAST_LEAD = 6;

static const int PAIR_WORTHS[] = {2, 3, 5, 10};

static const Suspect SUSPECTS[] = {
    {.flaw = FLAW_NONE}, /* a search of one move */
    {.flaw = FLAW_WIN_TEST, .plies = PLIES_OPPONENT},
    {.flaw = FLAW_WIN_TEST, .plies = PLIES_ALL, .variant = true},
    {.flaw = FLAW_NEXT_BOARD, .plies = PLIES_ALL},
    {.flaw = FLAW_HELPFUL, .plies = PLIES_ALL},
    {.flaw = FLAW_MARKS, .plies = PLIES_OPPONENT},
};
enum { SUSPECT_COUNT = sizeof SUSPECTS / sizeof *SUSPECTS };

/* Sets its evidence from the first `count` moves, and returns the share that it does not repeat. */
static double compare(const Evidence *evidence, Culprit *culprit, int count) {
    const Gradebook *gradebook = evidence->gradebook;
    count = count < gradebook->decision_count ? count : gradebook->decision_count;
    int misses = 0;
    culprit->evidence = 0;
    for (int i = 0; i < count; i++) {
        const Decision *decision = &gradebook->decisions[i];
        unsigned moves = suspect_moves(&culprit->suspect, decision,
                                       &gradebook->games[decision->game], culprit->depth);
        bool repeats = moves >> decision->move & 1;
        double usual = habits_chance(&evidence->habits, decision, moves, decision->legal);
        culprit->evidence += log(USUALLY_MISSED + (repeats ? (1 - USUALLY_MISSED) / usual : 0));
        misses += !repeats;
        if (misses > EARLY_MISSES + HOPELESS_SHARE * i) {
            culprit->evidence = -INFINITY;
            return 1;
        }
    }
    return (double)misses / count;
}

/* The suspect with the depth and the evaluation that suit it best. */
static Culprit fit(const Evidence *evidence, Suspect suspect) {
    int meant = evidence->intended_depth < MOST_DEPTH ? evidence->intended_depth : MOST_DEPTH;
    int first = suspect.flaw == FLAW_NONE ? 1 : meant > 0 ? meant : 2;
    int last = suspect.flaw == FLAW_NONE || meant > 0 ? first : MOST_GUESSED_DEPTH;
    Culprit best = {.evidence = -INFINITY};
    for (int depth = first; depth <= last; depth++) {
        for (size_t i = 0; i < sizeof PAIR_WORTHS / sizeof *PAIR_WORTHS; i++) {
            suspect.pair_worth = PAIR_WORTHS[i];
            Culprit culprit = {.suspect = suspect, .depth = depth};
            compare(evidence, &culprit, FITTED_MOVES);
            best = culprit.evidence > best.evidence ? culprit : best;
        }
    }
    return best;
}

bool mimic_identify(const Evidence *evidence, Culprit *culprit) {
    if (evidence->gradebook->decision_count < FITTED_MOVES || evidence->intended_depth == 1 ||
        sight_blindness(&evidence->sight, 2) < LEAST_BLINDNESS) {
        return false;
    }
    Culprit fitted[SUSPECT_COUNT];
    double missed[SUSPECT_COUNT];
    int best = 0;
    for (int i = 0; i < SUSPECT_COUNT; i++) {
        fitted[i] = fit(evidence, SUSPECTS[i]);
        missed[i] = fitted[i].depth > 0 ? compare(evidence, &fitted[i], COMPARED_MOVES) : 1;
        best = fitted[i].evidence > fitted[best].evidence ? i : best;
    }
    *culprit = fitted[best];
    for (int i = 0; i < SUSPECT_COUNT; i++) {
        if (SUSPECTS[i].flaw != SUSPECTS[best].flaw &&
            fitted[i].evidence > culprit->evidence - LEAST_LEAD) {
            return false;
        }
    }
    double least = missed[best] <= HARDLY_MISSED ? LEAST_EVIDENCE : STRONG_EVIDENCE;
    /* One move is too few only if more were meant. */
    return missed[best] <= MOST_MISSED && culprit->evidence >= least &&
           (culprit->suspect.flaw != FLAW_NONE || evidence->intended_depth > 0);
}
