#include "agent/diagnosis/mimic.h"

#include "agent/diagnosis/causes.h"

#include <math.h>
#include <stdlib.h>

enum {
    FITTED_MOVES = 72, /* on which a replica's depth and style are chosen */
    COMPARED_MOVES = 480,
    MOVES_PER_ERROR = 3, /* Errors tell most, so a sample has up to one in so many moves. */
    EARLY_MISSES = 3,    /* allowed beyond HOPELESS_MISSES, before a replica is given up */
    FINALISTS = 6,
    FIRST_EVALUATION = 2, /* the one most like the others */
    MOST_GUESSED_DEPTH = 5,
    MOST_DEPTH = 6,
    MOST_UNPRUNED_DEPTH = 5
};

/* How often the agent may play as its replica does, and not by habit. The best fit counts. */
enum { FIDELITY_COUNT = 6 };
static const double FIDELITIES[FIDELITY_COUNT] = {0.2, 0.4, 0.6, 0.8, 0.92, 0.98};

static const double CLOSE_MISSES = 0.07; /* of its moves */
static const double HOPELESS_MISSES = 0.5;
static const double LEAST_EXPLAINED = 0.75; /* of its errors */

/* As logs of odds. The more moves a replica misses, the likelier that the real bug is only a
 * relative of its own, so both the evidence and the lead over other bugs must grow. */
static const double LEAST_EVIDENCE = 10;
static const double EVIDENCE_PER_MISS = 300;
static const double LEAST_LEAD = 10;

typedef struct {
    Suspect suspect;
    unsigned manners; /* those that change what the bug does */
    bool is_unpruned;
    bool is_decoy; /* It is never named, but a bug must fit better. */
} Design;

/* The sound search comes first. The decoys play the first move, and the last, with no search. */
static const Design DESIGNS[] = {
    {.suspect = {.flaw = FLAW_NONE}},
    {{.flaw = FLAW_FIRST_ONLY, .plies = PLIES_ROOT}, MANNER_CENTRE_FIRST, .is_decoy = true},
    {{.flaw = FLAW_LAST_ONLY, .plies = PLIES_ROOT}, MANNER_CENTRE_FIRST, .is_decoy = true},
    {.suspect = {.flaw = FLAW_WIN_TEST, .plies = PLIES_OPPONENT}},
    {.suspect = {.flaw = FLAW_WIN_TEST, .plies = PLIES_ALL}},
    {.suspect = {.flaw = FLAW_WIN_WORTH, .plies = PLIES_ALL, .detail = -WORTH_OF_WIN}},
    {.suspect = {.flaw = FLAW_WIN_WORTH, .plies = PLIES_ALL, .detail = 0}},
    {.suspect = {.flaw = FLAW_WIN_WORTH, .plies = PLIES_ALL, .detail = 1}},
    {.suspect = {.flaw = FLAW_WIN_WORTH, .plies = PLIES_ALL, .detail = 2}},
    {.suspect = {.flaw = FLAW_WIN_WORTH, .plies = PLIES_ALL, .detail = 4}},
    {.suspect = {.flaw = FLAW_WIN_WORTH, .plies = PLIES_ALL, .detail = 7}},
    {.suspect = {.flaw = FLAW_PAST_WIN, .plies = PLIES_ALL}},
    {.suspect = {.flaw = FLAW_PAST_WIN, .plies = PLIES_OPPONENT}},
    {.suspect = {.flaw = FLAW_NEXT_BOARD, .plies = PLIES_ALL}},
    {.suspect = {.flaw = FLAW_NEXT_BOARD, .plies = PLIES_ALL, .detail = 1}},
    {.suspect = {.flaw = FLAW_NEXT_BOARD, .plies = PLIES_ALL, .detail = GRID_CELLS - 1}},
    {.suspect = {.flaw = FLAW_NEXT_BOARD, .plies = PLIES_ROOT}},
    {.suspect = {.flaw = FLAW_NEXT_BOARD, .plies = PLIES_INNER}},
    {.suspect = {.flaw = FLAW_MARKS, .plies = PLIES_OPPONENT}},
    {.suspect = {.flaw = FLAW_MARKS, .plies = PLIES_INNER}},
    {.suspect = {.flaw = FLAW_TURN, .plies = PLIES_ROOT}},
    {{.flaw = FLAW_TURN, .plies = PLIES_ALL}, .is_unpruned = true},
    {{.flaw = FLAW_TURN, .plies = PLIES_INNER}, .is_unpruned = true},
    {{.flaw = FLAW_HELPFUL, .plies = PLIES_OPPONENT}, .is_unpruned = true},
    {{.flaw = FLAW_HELPFUL, .plies = PLIES_INNER}, .is_unpruned = true},
    {{.flaw = FLAW_NEGATION, .plies = PLIES_ALL}, MANNER_ALL, .is_unpruned = true},
    {{.flaw = FLAW_NEGATION, .plies = PLIES_ALL, .variant = true}, MANNER_ALL, .is_unpruned = true},
    {{.flaw = FLAW_UNDO, .plies = PLIES_ROOT}, .manners = MANNER_CENTRE_FIRST},
    {{.flaw = FLAW_UNDO, .plies = PLIES_INNER, .variant = true}, .manners = MANNER_ALL},
    {{.flaw = FLAW_FROM_ZERO, .plies = PLIES_ROOT}, .manners = MANNER_CENTRE_FIRST},
    {{.flaw = FLAW_LAST_ONLY, .plies = PLIES_INNER}, .manners = MANNER_ALL},
    {{.flaw = FLAW_FIRST_ONLY, .plies = PLIES_INNER}, .manners = MANNER_CENTRE_FIRST},
    {{.flaw = FLAW_WINDOW, .plies = PLIES_ALL}, .manners = MANNER_ALL},
    {{.flaw = FLAW_WINDOW, .plies = PLIES_ALL, .variant = true}, .manners = MANNER_ALL},
    {{.flaw = FLAW_LATER_MOVE, .plies = PLIES_ROOT}, .manners = MANNER_ALL},
    {{.flaw = FLAW_LATER_MOVE, .plies = PLIES_ROOT, .variant = true}, .manners = MANNER_ALL},
};
enum { DESIGN_COUNT = sizeof DESIGNS / sizeof *DESIGNS };

typedef struct {
    const Habits *habits;
    int count;
    const Decision *decisions[COMPARED_MOVES];
} Sample;

typedef struct {
    Culprit culprit;
    const Design *design;
    bool is_decoy;
    double misses; /* as a share of the sample */
} Match;

/* Its errors within `reach`, and its other telling moves, each spread evenly over the games. */
static Sample sample_of(const Evidence *evidence, int reach, int size) {
    const Gradebook *gradebook = evidence->gradebook;
    Sample sample = {.habits = &evidence->habits};
    int totals[2] = {0}; /* by whether a move is an error */
    for (int i = 0; i < gradebook->decision_count; i++) {
        const Decision *decision = &gradebook->decisions[i];
        totals[decision_errs_within(decision, reach)] += decision_is_telling(decision);
    }
    const int wanted[2] = {size - size / MOVES_PER_ERROR, size / MOVES_PER_ERROR};
    int owed[2] = {0};
    for (int i = 0; i < gradebook->decision_count; i++) {
        const Decision *decision = &gradebook->decisions[i];
        bool errs = decision_errs_within(decision, reach);
        owed[errs] += decision_is_telling(decision) ? wanted[errs] : 0;
        if (decision_is_telling(decision) && owed[errs] >= totals[errs]) {
            owed[errs] = (owed[errs] - totals[errs]) % totals[errs];
            sample.decisions[sample.count++] = decision;
        }
    }
    return sample;
}

static Match compare(const Sample *sample, Match match) {
    Culprit *culprit = &match.culprit;
    double sums[FIDELITY_COUNT] = {0};
    int misses = 0;
    culprit->evidence = -INFINITY;
    for (int i = 0; i < sample->count; i++) {
        const Decision *decision = sample->decisions[i];
        unsigned moves =
            replica_moves(&culprit->suspect, culprit->style, &decision->state, culprit->depth);
        bool repeats = moves >> decision->move & 1;
        double usual = habits_chance(sample->habits, decision, moves, decision->legal);
        for (int j = 0; j < FIDELITY_COUNT; j++) {
            sums[j] += log(1 - FIDELITIES[j] + (repeats ? FIDELITIES[j] / usual : 0));
        }
        misses += !repeats;
        if (misses > EARLY_MISSES + HOPELESS_MISSES * i) {
            return match;
        }
    }
    match.misses = (double)misses / sample->count;
    for (int j = 0; j < FIDELITY_COUNT; j++) {
        culprit->evidence = fmax(culprit->evidence, sums[j]);
    }
    return match;
}

static void keep_better(Match *best, const Sample *sample, Match match) {
    match = compare(sample, match);
    *best =
        best->culprit.depth == 0 || match.culprit.evidence > best->culprit.evidence ? match : *best;
}

/* The design with the depth and the manners that suit it best. */
static Match fit_manners(const Sample *sample, const Design *design, int meant, int reach) {
    bool is_sound = design->suspect.flaw == FLAW_NONE;
    int last = meant > 0 ? meant : MOST_GUESSED_DEPTH;
    /* Odd depths play alike, and so do even ones. */
    while (last > (design->is_unpruned ? MOST_UNPRUNED_DEPTH : MOST_DEPTH)) {
        last -= 2;
    }
    Match best = {0};
    for (int depth = is_sound ? 1 : meant > 0 ? last : 2; depth <= last; depth++) {
        for (unsigned manners = 0; manners <= design->manners; manners++) {
            Culprit culprit = {.suspect = design->suspect,
                               .depth = depth,
                               .is_replica = true,
                               .style = {FIRST_EVALUATION, manners},
                               .reach = reach};
            /* One move is too few only if more were meant. */
            bool is_decoy = design->is_decoy || (is_sound && (depth > 1 || meant == 0));
            keep_better(&best, sample, (Match){culprit, design, is_decoy, 0});
        }
    }
    return best;
}

static Match fit_evaluation(const Sample *sample, Match best) {
    Match match = best;
    for (int evaluation = 0; evaluation < REPLICA_EVALUATIONS; evaluation++) {
        if (evaluation != FIRST_EVALUATION) {
            match.culprit.style.evaluation = evaluation;
            keep_better(&best, sample, match);
        }
    }
    return best;
}

/* Ties go by the design, so that every machine gives the same answer. */
static int likeliest_first(const void *first, const void *second) {
    const Match *one = first;
    const Match *other = second;
    if (one->culprit.evidence == other->culprit.evidence) {
        return (int)(one->design - other->design);
    }
    return one->culprit.evidence < other->culprit.evidence ? 1 : -1;
}

/* `matches` are the finalists, the likeliest first. */
static bool stands_out(const Match *matches) {
    const Culprit *best = &matches->culprit;
    for (const Match *rival = matches + 1; rival < matches + FINALISTS; rival++) {
        if ((rival->is_decoy ||
             !causes_are_alike(rival->culprit.suspect.flaw, best->suspect.flaw)) &&
            rival->culprit.evidence > (1 - matches->misses) * best->evidence - LEAST_LEAD) {
            return false;
        }
    }
    return !matches->is_decoy &&
           best->evidence >= LEAST_EVIDENCE + EVIDENCE_PER_MISS * matches->misses;
}

Likeness mimic_identify(const Evidence *evidence, Culprit *culprit) {
    int meant = evidence->intended_depth;
    int reach = meant == 0 ? 2 : meant < MOST_DEPTH ? meant : MOST_DEPTH;
    int errors = sight_errors_within(&evidence->sight, reach);
    if (errors == 0 || meant == 1 || evidence->gradebook->decision_count < FITTED_MOVES) {
        return LIKENESS_NONE;
    }
    /* The deepest replicas are slow, so they are fitted on fewer moves. */
    Sample few = sample_of(evidence, reach, reach < MOST_DEPTH ? FITTED_MOVES : FITTED_MOVES / 2);
    Sample many = sample_of(evidence, reach, COMPARED_MOVES);
    Match matches[DESIGN_COUNT];
    for (int i = 0; i < DESIGN_COUNT; i++) {
        matches[i] = fit_evaluation(&few, fit_manners(&few, &DESIGNS[i], meant, reach));
    }
    /* The sound search is always a finalist. */
    qsort(matches + 1, DESIGN_COUNT - 1, sizeof *matches, likeliest_first);
    for (int i = 0; i < FINALISTS; i++) {
        matches[i] = compare(&many, matches[i]);
    }
    qsort(matches, FINALISTS, sizeof *matches, likeliest_first);
    *culprit = matches->culprit;
    if (!stands_out(matches) ||
        culprit_count_explained(culprit, evidence->gradebook, reach) < LEAST_EXPLAINED * errors) {
        return LIKENESS_NONE;
    }
    return matches->misses <= CLOSE_MISSES ? LIKENESS_CLOSE : LIKENESS_LOOSE;
}
