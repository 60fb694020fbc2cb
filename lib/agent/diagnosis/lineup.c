#include "agent/diagnosis/lineup.h"

#include <math.h>
#include <stdlib.h>

enum {
    SCREENED_ERRORS = 40, /* A suspect that explains too few of these is not tried further. */

    MOST_MEMBERS = 4,
    DEEPEST_EXCUSE = 7,
    FIRST_STAGE = 6,
    LAST_STAGE = 50
};

/* As logs of odds. The first is against there being no bug at all, which an error within a stated
 * depth rules out. The lead is over any other explanation, and the cost is of one more member. */
static const double LEAST_EVIDENCE = 7;
static const double LEAST_LEAD = 4;
static const double MEMBER_COST = 6;

/* Most bugs show more as the boards fill, so the move's number is blamed only on strong evidence.
 */
static const double STAGE_COST = 20;

static const double SCREENING_SHARE = 0.2;
static const double LEAST_EXPLAINED = 0.8; /* of its errors */

/* An evaluation may keep an agent out of some trouble that its search misses, and the agent may
 * play at random now and then: half of the time, a move that the suspect allows. The pair of these
 * that fits best counts. */
enum { HEED_COUNT = 4, DEPARTURE_COUNT = 5, FIT_COUNT = HEED_COUNT * DEPARTURE_COUNT };
static const double HEEDS[HEED_COUNT] = {0, 0.5, 1, 2};
static const double DEPARTURES[DEPARTURE_COUNT] = {0.002, 0.015, 0.06, 0.2, 0.5};

/* Where a flaw allows an error, the agent must make it at least `blindness` times as often as blind
 * habit would, or a vague flaw would fit any bug that happens to show there. Of the moves against
 * the flaw that habit would play, it may play a share: a small one if an evaluation can mimic it.
 * Half a move is added, so that a few chances prove nothing. */
static const struct {
    double blindness, contradictions;
} LIMITS[FLAW_COUNT] = {
    [FLAW_LINE] = {0, 0.2},          [FLAW_CELL] = {0, 0.2},
    [FLAW_BOARD] = {0.3, 0.2},       [FLAW_PAST_WIN] = {0.2, 0.2},
    [FLAW_FULL_BOARD] = {0.3, 0.5},  [FLAW_WIN_ELSEWHERE] = {0.6, 0.05},
    [FLAW_NEXT_BOARD] = {0.6, 0.05}, [FLAW_SAME_BOARD] = {0.3, 0.1},
    [FLAW_HELPFUL] = {0.6, 0.05},    [FLAW_MARKS] = {0.6, 0.05},
    [FLAW_OPENING] = {0.2, 0.2},     [FLAW_COLOUR] = {0.5, 0.1},
    [FLAW_STAGE] = {0.6, 0.1},       [FLAW_FIRST_ONLY] = {0.3, 0.2},
    [FLAW_LATER_MOVE] = {0.1, 0.2},  [FLAW_EARLIER_MOVE] = {0.03, 0.2},
    [FLAW_FIRST_MOVE] = {0.05, 0.2},
};

typedef struct {
    const Gradebook *gradebook;
    const Habits *habits;

    bool is_at_fault; /* for certain, as its depth is stated */
    int least_depth, most_depth;
    Culprit best[FLAW_COUNT];
} Lineup;

static unsigned moves_of(const Culprit *culprit, const Gradebook *gradebook,
                         const Decision *decision, int depth) {
    return suspect_moves(&culprit->suspect, decision, &gradebook->games[decision->game], depth);
}

/* A deeper search may take a slower win that it believes in, or give up where it sees no hope. */
bool culprit_explains(const Culprit *culprit, const Gradebook *gradebook,
                      const Decision *decision) {
    if (culprit->is_replica) {
        unsigned moves =
            replica_moves(&culprit->suspect, culprit->style, &decision->state, culprit->depth);
        return moves >> decision->move & 1;
    }
    for (int depth = culprit->depth; depth <= DEEPEST_EXCUSE; depth++) {
        if (moves_of(culprit, gradebook, decision, depth) >> decision->move & 1) {
            return true;
        }
    }
    return false;
}

int culprit_count_explained(const Culprit *culprit, const Gradebook *gradebook, int depth) {
    int explained = 0;
    for (int i = 0; i < gradebook->decision_count; i++) {
        const Decision *decision = &gradebook->decisions[i];
        explained +=
            decision_errs_within(decision, depth) && culprit_explains(culprit, gradebook, decision);
    }
    return explained;
}

static bool passes_screening(const Gradebook *gradebook, const Culprit *culprit) {
    int errors = 0;
    int explained = 0;
    for (int i = 0; i < gradebook->decision_count && errors < SCREENED_ERRORS; i++) {
        const Decision *decision = &gradebook->decisions[i];
        if (decision_errs_within(decision, culprit->depth)) {
            errors++;
            explained +=
                moves_of(culprit, gradebook, decision, culprit->depth) >> decision->move & 1;
        }
    }
    return errors > 0 && explained >= SCREENING_SHARE * errors;
}

/* The log of how much likelier its moves are with the bug than by its habits alone. */
static double weigh(const Lineup *lineup, const Culprit *culprit) {
    const Gradebook *gradebook = lineup->gradebook;
    Habits models[HEED_COUNT];
    for (int i = 0; i < HEED_COUNT; i++) {
        models[i] = habits_heeding(lineup->habits, culprit->depth, HEEDS[i]);
    }
    /* Logarithms are slow, so the ratios are multiplied until they near the end of the range. */
    double sums[FIT_COUNT] = {0};
    double products[FIT_COUNT];
    for (int fit = 0; fit < FIT_COUNT; fit++) {
        products[fit] = 1;
    }
    for (int i = 0; i < gradebook->decision_count; i++) {
        const Decision *decision = &gradebook->decisions[i];
        if (!decision_is_telling(decision)) {
            continue;
        }
        unsigned played = 1U << decision->move;
        unsigned allowed = moves_of(culprit, gradebook, decision, culprit->depth);
        double usual = habits_chance(lineup->habits, decision, played, decision->legal);
        double at_random = 0.5 / grid_count(decision->legal) +
                           ((allowed & played) != 0 ? 0.5 / grid_count(allowed) : 0);
        for (int heed = 0; heed < HEED_COUNT; heed++) {
            double chance = habits_chance(&models[heed], decision, played, allowed);
            for (int j = 0; j < DEPARTURE_COUNT; j++) {
                int fit = heed * DEPARTURE_COUNT + j;
                products[fit] *= (chance + DEPARTURES[j] * (at_random - chance)) / usual;
                if (products[fit] < 1e-100 || products[fit] > 1e100) {
                    sums[fit] += log(products[fit]);
                    products[fit] = 1;
                }
            }
        }
    }
    double best = -INFINITY;
    for (int fit = 0; fit < FIT_COUNT; fit++) {
        best = fmax(best, sums[fit] + log(products[fit]));
    }
    return best;
}

static void try_at_depth(Lineup *lineup, Culprit culprit, int depth) {
    culprit.depth = culprit.reach = depth;
    if (culprit.suspect.flaw == FLAW_NONE || passes_screening(lineup->gradebook, &culprit)) {
        culprit.evidence = weigh(lineup, &culprit) - culprit.cost;
        Culprit *best = &lineup->best[culprit.suspect.flaw];
        *best = best->depth == 0 || culprit.evidence > best->evidence ? culprit : *best;
    }
}

static void try_suspect(Lineup *lineup, Suspect suspect, double cost) {
    try_at_depth(lineup, (Culprit){.suspect = suspect, .cost = cost}, lineup->least_depth);
}

static void try_deeper(Lineup *lineup, Culprit culprit) {
    for (int depth = lineup->least_depth + 1; depth <= lineup->most_depth; depth++) {
        try_at_depth(lineup, culprit, depth);
    }
}

/* Each line, cell or board by itself, and then the best with others added. */
static void try_members(Lineup *lineup, Flaw flaw, int count) {
    static const unsigned PLIES[] = {PLIES_ALL, PLIES_OWN, PLIES_OPPONENT, PLIES_INNER, PLIES_ROOT};
    for (int i = 0; i < (flaw == FLAW_CELL ? 5 : 3); i++) {
        for (int member = 0; member < count; member++) {
            /* A flaw is put down to some plies only if the others are shown to be free of it. */
            double cost = log(count) + (i > 0 ? 2 : 0);
            try_suspect(lineup, (Suspect){flaw, PLIES[i], 1U << member, 0, false}, cost);
        }
    }
    for (int size = 1; size < MOST_MEMBERS; size++) {
        const Suspect best = lineup->best[flaw].suspect;
        for (int member = 0; member < count && grid_count(best.members) == size; member++) {
            Suspect wider = best;
            wider.members |= 1U << member;
            try_suspect(lineup, wider, log(count) + 2 + size * MEMBER_COST);
        }
    }
}

/* One mistyped cell both hides a line and invents one. */
static void try_false_lines(Lineup *lineup) {
    const Suspect known = lineup->best[FLAW_LINE].suspect;
    unsigned missing = grid_count(known.members) == 1 ? known.members : 0;
    for (unsigned cells = 1; cells <= GRID_FULL; cells++) {
        if (grid_count(cells) < 2 || grid_count(cells) > 3 || grid_has_line(cells)) {
            continue;
        }
        for (int anywhere = 0; anywhere <= 1; anywhere++) {
            Suspect suspect = {FLAW_LINE, PLIES_ALL, 0, (int)cells, anywhere};
            if (grid_count(cells) == 3) {
                try_suspect(lineup, suspect, MEMBER_COST);
            }
            if (missing != 0 && grid_count(cells & GRID_LINES[grid_first(missing)]) == 2) {
                suspect.members = missing;
                try_suspect(lineup, suspect, 2 * MEMBER_COST);
            }
        }
    }
}

static void try_openings(Lineup *lineup) {
    for (int forgotten = 0; forgotten <= 1; forgotten++) {
        try_suspect(lineup, (Suspect){FLAW_OPENING, 0, 1, SIDE_O, forgotten}, 2);
        for (unsigned marks = 1; marks <= 3; marks++) {
            try_suspect(lineup, (Suspect){FLAW_OPENING, 0, marks, SIDE_X, forgotten}, 2);
        }
    }
}

static void try_everything(Lineup *lineup) {
    /* Each of these stands for the details from `first` to `last`. */
    static const struct {
        Flaw flaw;
        unsigned plies;
        int first, last;
    } FAMILIES[] = {
        {FLAW_NONE, 0, 0, 0},
        {FLAW_PAST_WIN, PLIES_ALL, 2, 7},
        {FLAW_FULL_BOARD, PLIES_ALL, 0, 0},
        {FLAW_WIN_ELSEWHERE, PLIES_ALL, 0, 0},
        {FLAW_NEXT_BOARD, PLIES_ALL, 0, 1},
        {FLAW_NEXT_BOARD, PLIES_ALL, GRID_CELLS - 1, GRID_CELLS - 1},
        {FLAW_NEXT_BOARD, PLIES_INNER, 0, 0},
        {FLAW_SAME_BOARD, PLIES_ROOT, 0, 0},
        {FLAW_HELPFUL, PLIES_ALL, 0, 0},
        {FLAW_MARKS, PLIES_ALL, 0, 0},
        {FLAW_MARKS, PLIES_OPPONENT, 0, 0},
        {FLAW_MARKS, PLIES_INNER, 0, 0},
        {FLAW_COLOUR, 0, SIDE_X, SIDE_O},
        {FLAW_FIRST_ONLY, PLIES_OPPONENT, 0, ORDER_COUNT - 1},
        {FLAW_FIRST_ONLY, PLIES_INNER, 0, ORDER_COUNT - 1},
        {FLAW_FIRST_ONLY, PLIES_OWN_INNER, 0, ORDER_COUNT - 1},
        {FLAW_LATER_MOVE, 0, 0, ORDER_COUNT - 1},
        {FLAW_EARLIER_MOVE, 0, 0, ORDER_COUNT - 1},
        {FLAW_FIRST_MOVE, 0, 0, ORDER_COUNT - 1},
    };
    try_members(lineup, FLAW_LINE, GRID_LINE_COUNT);
    try_false_lines(lineup);
    try_members(lineup, FLAW_CELL, GRID_CELLS);
    try_members(lineup, FLAW_BOARD, GRID_CELLS);
    try_openings(lineup);
    for (int move = FIRST_STAGE; move <= LAST_STAGE; move++) {
        try_suspect(lineup, (Suspect){.flaw = FLAW_STAGE, .detail = move}, STAGE_COST);
    }
    /* Those flaws have many forms, and all show within two moves. Only the best form goes on. */
    for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
        if (lineup->best[flaw].depth > 0) {
            try_deeper(lineup, lineup->best[flaw]);
        }
    }
    for (size_t i = 0; i < sizeof FAMILIES / sizeof *FAMILIES; i++) {
        for (int detail = FAMILIES[i].first; detail <= FAMILIES[i].last; detail++) {
            Suspect suspect = {FAMILIES[i].flaw, FAMILIES[i].plies, 0, detail, false};
            double cost = log(FAMILIES[i].last - FAMILIES[i].first + 1);
            try_suspect(lineup, suspect, cost);
            try_deeper(lineup, (Culprit){.suspect = suspect, .cost = cost});
        }
    }
}

/* The likeliest suspect may still be a poor one, if the real bug is not in the line-up. */
static bool fits(const Lineup *lineup, const Culprit *culprit) {
    const Gradebook *gradebook = lineup->gradebook;
    Flaw flaw = culprit->suspect.flaw;
    int errors = 0, explained = 0, games = 0, last_game = -1;
    int lapses = 0, contradictions = 0;
    double blind_lapses = 0, usual_contradictions = 0;
    for (int i = 0; i < gradebook->decision_count; i++) {
        const Decision *decision = &gradebook->decisions[i];
        unsigned allowed = moves_of(culprit, gradebook, decision, culprit->depth);
        unsigned right = decision_right_moves(decision, culprit->depth);
        unsigned wrong = right != 0 ? allowed & ~right : 0;
        lapses += wrong >> decision->move & 1;
        blind_lapses += habits_blind_chance(lineup->habits, decision, wrong, allowed);
        if (!decision_is_telling(decision)) {
            continue;
        }
        contradictions += (allowed >> decision->move & 1) == 0;
        usual_contradictions += habits_chance(lineup->habits, decision, ~allowed, decision->legal);
        if (decision_errs_within(decision, culprit->depth)) {
            bool agrees = culprit_explains(culprit, gradebook, decision);
            errors++;
            explained += agrees;
            games += agrees && decision->game != last_game;
            last_game = agrees ? decision->game : last_game;
        }
    }
    /* One game's errors go together, so they may be chance. But full boards are very rare. */
    int least_games = lineup->is_at_fault && flaw == FLAW_FULL_BOARD ? 1 : 2;
    return games >= least_games && explained >= LEAST_EXPLAINED * errors &&
           contradictions + 0.5 <= LIMITS[flaw].contradictions * usual_contradictions &&
           lapses >= LIMITS[flaw].blindness * blind_lapses;
}

/* An agent that falls back on one cell loses mostly in the board of that number, and its habits
 * hide that cause. So a board must explain more errors than the first move, to have a lead. */
static void doubt_board(Lineup *lineup) {
    Culprit *board = &lineup->best[FLAW_BOARD];
    const Culprit *first = &lineup->best[FLAW_FIRST_MOVE];
    if (board->evidence > 0 && first->depth > 0) {
        int lead = culprit_count_explained(board, lineup->gradebook, lineup->least_depth) -
                   culprit_count_explained(first, lineup->gradebook, lineup->least_depth);
        board->evidence = lead > 0    ? board->evidence
                          : lead == 0 ? fmin(board->evidence, first->evidence)
                                      : 0;
    }
}

static int likeliest_first(const void *first, const void *second) {
    const Culprit *one = first;
    const Culprit *other = second;
    return (one->evidence < other->evidence) - (one->evidence > other->evidence);
}

bool lineup_identify(const Evidence *evidence, Culprit *culprit) {
    int meant = evidence->intended_depth < LINEUP_DEPTH ? evidence->intended_depth : LINEUP_DEPTH;
    /* Errors further away are the end of its sight, unless it is meant to see them. */
    if (sight_errors_within(&evidence->sight, meant > 0 ? meant : 2) == 0) {
        return false;
    }
    Lineup lineup = {.gradebook = evidence->gradebook,
                     .habits = &evidence->habits,
                     .is_at_fault = meant > 0,
                     .least_depth = meant == 1 ? 1 : 2,
                     .most_depth = meant > 0 ? meant : LINEUP_DEPTH};
    try_everything(&lineup);
    doubt_board(&lineup);
    /* A sound search that sometimes moves at random is one more thing to beat. */
    double least = (lineup.is_at_fault ? LEAST_LEAD : LEAST_EVIDENCE) +
                   fmax(0, lineup.best[FLAW_NONE].evidence);
    qsort(lineup.best, FLAW_COUNT, sizeof *lineup.best, likeliest_first);
    const Culprit *found = NULL;
    for (const Culprit *next = lineup.best; next < lineup.best + FLAW_COUNT; next++) {
        if (next->evidence <= (found != NULL ? found->evidence - LEAST_LEAD : least)) {
            break;
        }
        if (fits(&lineup, next)) {
            /* The last two flaws differ only in degree, and get the same advice. */
            if (found != NULL && (found->suspect.flaw < FLAW_EARLIER_MOVE ||
                                  next->suspect.flaw < FLAW_EARLIER_MOVE)) {
                return false;
            }
            found = found != NULL ? found : next;
            *culprit = *found;
        }
    }
    /* An agent that sees no loss at all still favours the moves that it tries first, or last. */
    return found != NULL &&
           (found->suspect.flaw < FLAW_LATER_MOVE || !sight_is_blind(&evidence->sight, 2));
}
