/* A trial is one chance to go wrong: a forced win to take, or one losing move to avoid. A
 * hypothesis splits the trials in two. It is scored by a likelihood ratio, with the trials
 * stratified by their distance, and pays for the number of hypotheses like it. The best is accepted
 * if it passes, what it explains is set aside, and the search repeats. */
#include "agent/diagnosis/clusters.h"

#include "common/game/nineboard.h"

#include <math.h>
#include <stdlib.h>

enum {
    SPOT_LENGTH = 5, /* longer wins need so many lines and cells that they single out none */
    MOST_MEMBERS = 4,
    LIMITS_TRIED = 16,
    LIMITS_SAMPLED = 1024,
    FALSE_LINES = 112, /* sets of two or three cells, less the eight lines */
    SLIPS = 21,        /* those that share two cells with a given line */
    LEAST_OFFERS = 100
};

/* Of a false alarm from one kind of hypothesis, at most. */
static const double SIGNIFICANCE = 0.003;
/* A cluster's errors are at least so many times as frequent as the others. */
static const double LEAST_RATIO = 5;
/* Past its depth a sound agent errs everywhere, though not evenly: its evaluation steers it. Where
 * it errs as often as habit would, up to this ratio counts as no cluster at all. */
static const double NATURAL_RATIO = 5;
/* Harmless lapses are evidence only against an agent that hardly has them otherwise. */
static const double STRAY_LAPSES = 0.05;
/* A cell chosen no more often than this is not played: a fallback move may still land on it. */
static const double UNPLAYED_SHARE = 0.002;

typedef struct {
    const Decision *decision;
    Move move;    /* to take, or to avoid */
    int length;   /* odd for a win, even for a loss */
    bool can_err; /* false if all the moves win, or all lose */
    MoveGrade grade;
    double expected[2]; /* the chance by habit of an error, and of any lapse */
    unsigned spots[SPOT_KINDS];
} Trial;

typedef struct {
    const Gradebook *gradebook;
    const Habits *habits;
    Trial *trials;
    int count;
    Cluster best;
    Cluster best_line;    /* of those that name one line */
    unsigned blind_lines; /* found so far */
} ClusterSearch;

static Whose whose_win(int length) {
    return length % 2 == 1 ? WHOSE_OWN : WHOSE_OPPONENT;
}

static void add_trial(ClusterSearch *search, Trial trial) {
    GameState winner = trial.decision->state;
    int length = trial.length;
    if (whose_win(length) == WHOSE_OPPONENT) {
        NINEBOARD.play(&winner, trial.move);
        length--;
    }
    for (SpotKind kind = 0; kind < SPOT_KINDS && trial.length <= SPOT_LENGTH; kind++) {
        trial.spots[kind] = tactics_needed_spots(&winner, length, kind);
    }
    search->trials[search->count++] = trial;
}

static void add_trials(ClusterSearch *search, const Decision *decision) {
    unsigned legal = decision->legal;
    unsigned wins = 0;
    int longest_loss = 0;
    for (int length = 1; length <= TACTICS_HORIZON; length++) {
        wins |= decision_moves_with(decision, length);
        longest_loss = decision_moves_with(decision, -length) != 0 ? length : longest_loss;
    }
    unsigned quickest = wins != 0 ? decision_moves_with(decision, decision->win_length) : 0;
    if (wins != 0 && quickest != legal) {
        add_trial(search,
                  (Trial){.decision = decision,
                          .move = (Move)grid_first(quickest),
                          .length = decision->win_length,
                          .can_err = wins != legal,
                          .grade = decision->win_grade,
                          .expected = {1 - habits_chance(search->habits, wins, legal),
                                       1 - habits_chance(search->habits, quickest, legal)}});
    }
    bool can_escape = wins != 0 || decision_moves_with(decision, 0) != 0;
    unsigned left = legal; /* for an agent that sees every nearer loss */
    for (int length = 2; length <= TACTICS_HORIZON; length += 2) {
        unsigned losses = decision_moves_with(decision, -length);
        bool avoidable = can_escape || length < longest_loss;
        for (unsigned cells = avoidable ? losses : 0; cells != 0; cells &= cells - 1) {
            Move move = (Move)grid_first(cells);
            /* An agent that sees a nearer win takes it, and so is not tempted. */
            bool tempted = wins == 0 || length < decision->win_length || move == decision->move;
            double chance = habits_chance(search->habits, 1U << move, left);
            MoveGrade grade = move == decision->move ? decision->loss_grade : GRADE_RIGHT;
            if (tempted) {
                add_trial(
                    search,
                    (Trial){decision, move, length, can_escape, grade, {chance, chance}, {0}});
            }
        }
        left &= ~losses;
    }
}

static bool meets_false_line(const Cluster *cluster, const GameState *state) {
    unsigned cells = cluster->members;
    for (int board = 0; board < GRID_CELLS && cluster->anywhere; board++) {
        if ((cells & ~state->marks[SIDE_X][board]) == 0 ||
            (cells & ~state->marks[SIDE_O][board]) == 0) {
            return true;
        }
    }
    unsigned missing = cells & ~state->marks[state->side][state->focus];
    return (missing & (missing - 1)) == 0 &&
           (missing & state->marks[side_other(state->side)][state->focus]) == 0;
}

/* Whether every move that would have been right is one of `cells`. */
static bool needs_cells(const Trial *trial, unsigned cells) {
    const Decision *decision = trial->decision;
    for (unsigned others = decision->legal & ~cells; others != 0; others &= others - 1) {
        int result = (int)decision->results[grid_first(others)];
        if (whose_win(trial->length) == WHOSE_OWN ? result == trial->length
                                                  : result >= 0 || -result > trial->length) {
            return false;
        }
    }
    return true;
}

static double measure(ClusterKind kind, const Decision *decision) {
    if (kind == CLUSTER_LOW_CLOCK) {
        return decision->clock;
    }
    return kind == CLUSTER_LATE || kind == CLUSTER_EARLY ? decision->state.turns + 1
                                                         : decision->seconds;
}

static bool is_inside(const Cluster *cluster, const Trial *trial) {
    const GameState *state = &trial->decision->state;
    if ((cluster->whose & whose_win(trial->length)) == 0) {
        return false;
    }
    switch (cluster->kind) {
    case CLUSTER_LINE:
    case CLUSTER_CELL:
    case CLUSTER_BOARD:
        return (trial->spots[cluster->kind] & cluster->members) != 0;
    case CLUSTER_UNPLAYED:
        return needs_cells(trial, cluster->members) ||
               (whose_win(trial->length) == WHOSE_OWN &&
                (trial->spots[SPOT_CELL] & cluster->members) != 0);
    case CLUSTER_FOCUS:
        return cluster->members >> state->focus & 1;
    case CLUSTER_SAME_BOARD:
        return trial->move == state->focus;
    case CLUSTER_COLOUR:
        return cluster->members >> state->side & 1;
    case CLUSTER_FALSE_LINE:
        return meets_false_line(cluster, state);
    case CLUSTER_SLOW_MOVE:
    case CLUSTER_LATE:
        return measure(cluster->kind, trial->decision) > cluster->limit;
    default:
        return measure(cluster->kind, trial->decision) < cluster->limit;
    }
}

static void add_failures(Failures *sum, Failures part) {
    sum->chances += part.chances;
    sum->failures += part.failures;
    sum->expected += part.expected;
}

static void record_trial(Record *record, const Trial *trial) {
    if (trial->can_err) {
        add_failures(&record->errors,
                     (Failures){1, trial->grade == GRADE_ERROR, trial->expected[0]});
    }
    add_failures(&record->lapses, (Failures){1, trial->grade != GRADE_RIGHT, trial->expected[1]});
    record->grave += trial->grade >= GRADE_EXCUSED;
}

/* The trials at one distance, split by a cluster. */
typedef struct {
    Record inside;
    Record outside;
} Stratum;

static void stratify(const ClusterSearch *search, const Cluster *cluster,
                     Stratum strata[TACTICS_HORIZON + 1]) {
    for (int i = 0; i < search->count; i++) {
        const Trial *trial = &search->trials[i];
        Stratum *stratum = &strata[trial->length];
        if (trial->length <= cluster->length) {
            record_trial(is_inside(cluster, trial) ? &stratum->inside : &stratum->outside, trial);
        }
    }
}

static double log_ratio_term(int observed, double expected) {
    return observed > 0 ? observed * log(observed / expected) : 0;
}

/* Tries the cluster up to each distance. By Chernoff's bound, chance reaches a log-likelihood ratio
 * of G less often than exp(-G). */
static void weigh(ClusterSearch *search, Cluster cluster, const Stratum *strata, bool by_lapses,
                  double rivals) {
    double due_if_even = 0;    /* the failures that would be inside with no cluster */
    double due_if_natural = 0; /* or with as much of one as sound agents have */
    bool grave = false;
    int longest = cluster.length;
    for (int length = 1; length <= longest; length++) {
        const Stratum *stratum = &strata[length];
        Failures split[] = {by_lapses ? stratum->outside.lapses : stratum->outside.errors,
                            by_lapses ? stratum->inside.lapses : stratum->inside.errors};
        /* The solver excuses more where the game is lost anyway, as it mostly is for O. That must
         * not make the outside look clean. */
        split[0].failures = by_lapses ? split[0].failures : stratum->outside.grave;
        double in = split[1].expected;
        double out = split[0].expected;
        if (in <= 0 || out <= 0) {
            continue;
        }
        int failures = split[0].failures + split[1].failures;
        double natural = 1 + (NATURAL_RATIO - 1) * fmin(1, split[0].failures / out);
        due_if_even += failures * in / (in + out);
        due_if_natural += failures * natural * in / (natural * in + out);
        add_failures(&cluster.inside, split[1]);
        add_failures(&cluster.outside, split[0]);
        grave |= stratum->inside.grave > 0;
        int inside = cluster.inside.failures;
        int outside = cluster.outside.failures;
        int total = inside + outside;
        if (!grave || inside <= due_if_natural || (by_lapses && outside > STRAY_LAPSES * total) ||
            inside * (total - due_if_even) < LEAST_RATIO * outside * due_if_even) {
            continue;
        }
        cluster.length = length;
        cluster.evidence = log_ratio_term(inside, due_if_natural) +
                           log_ratio_term(outside, total - due_if_natural) - log(rivals);
        if (cluster.evidence > search->best.evidence) {
            search->best = cluster;
        }
        if (cluster.kind == CLUSTER_LINE && grid_count(cluster.members) == 1 &&
            cluster.evidence > search->best_line.evidence) {
            search->best_line = cluster;
        }
    }
}

/* `rivals` is the number of hypotheses of this form. */
static void try_cluster(ClusterSearch *search, Cluster cluster, double rivals) {
    Stratum strata[TACTICS_HORIZON + 1] = {0};
    stratify(search, &cluster, strata);
    weigh(search, cluster, strata, false, rivals);
    weigh(search, cluster, strata, true, rivals);
}

static double subsets(int size, int of) {
    return size == 0 ? 1 : subsets(size - 1, of - 1) * of / size;
}

/* The lapses one or two moves away that are inside the cluster. */
static Failures near_lapses(const ClusterSearch *search, Cluster cluster) {
    Stratum strata[TACTICS_HORIZON + 1] = {0};
    cluster.length = 2;
    stratify(search, &cluster, strata);
    add_failures(&strata[1].inside.lapses, strata[2].inside.lapses);
    return strata[1].inside.lapses;
}

/* The members that fail at least half as often as the worst. Others would only ride along in a set.
 */
static unsigned find_suspects(const ClusterSearch *search, Cluster cluster, int values) {
    double rates[GRID_CELLS];
    double worst = 0;
    for (int value = 0; value < values; value++) {
        cluster.members = 1U << value;
        Failures lapses = near_lapses(search, cluster);
        rates[value] = fmin(1, lapses.failures / (lapses.expected + 1));
        worst = fmax(worst, rates[value]);
    }
    unsigned suspects = 0;
    for (int value = 0; value < values; value++) {
        suspects |= (unsigned)(rates[value] > worst / 2) << value;
    }
    return suspects;
}

static bool is_seen_for(const ClusterSearch *search, Cluster cluster, Whose whose) {
    cluster.whose = whose;
    Failures lapses = near_lapses(search, cluster);
    return lapses.expected >= 1 && lapses.failures * LEAST_RATIO < lapses.expected;
}

static void try_sets(ClusterSearch *search, ClusterKind kind, int values, Whose whose) {
    Cluster cluster = {.kind = kind, .whose = whose, .length = SPOT_LENGTH};
    unsigned suspects = find_suspects(search, cluster, values);
    for (cluster.members = 1; cluster.members < 1U << values; cluster.members++) {
        int size = grid_count(cluster.members);
        if (size == 1 && kind != CLUSTER_FOCUS && whose == WHOSE_BOTH &&
            (is_seen_for(search, cluster, WHOSE_OWN) ||
             is_seen_for(search, cluster, WHOSE_OPPONENT))) {
            continue;
        }
        if (size == 1 || (size <= MOST_MEMBERS && (cluster.members & ~suspects) == 0)) {
            try_cluster(search, cluster, subsets(size, values) * size);
        }
    }
}

static bool is_slip_for_blind_line(const ClusterSearch *search, unsigned cells) {
    for (unsigned lines = search->blind_lines; lines != 0; lines &= lines - 1) {
        if (grid_count(cells & GRID_LINES[grid_first(lines)]) == 2) {
            return true;
        }
    }
    return false;
}

/* One mistyped cell both hides a line and invents one, so the likely false lines are few. */
static void try_false_lines(ClusterSearch *search) {
    Cluster cluster = {.kind = CLUSTER_FALSE_LINE, .whose = WHOSE_BOTH, .length = SPOT_LENGTH};
    for (unsigned cells = 1; cells <= GRID_FULL; cells++) {
        bool slip = is_slip_for_blind_line(search, cells);
        if (grid_count(cells) < 2 || grid_count(cells) > 3 || grid_has_line(cells) ||
            (search->blind_lines != 0 && !slip)) {
            continue;
        }
        cluster.members = cells;
        for (int anywhere = 0; anywhere <= 1; anywhere++) {
            cluster.anywhere = anywhere;
            try_cluster(search, cluster, 2 * (slip ? SLIPS : FALSE_LINES));
        }
    }
}

static int compare_doubles(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

/* The limits tried are quantiles of the measure over the nearest grave lapses, each just taken in.
 */
static void try_limits(ClusterSearch *search, ClusterKind kind, int length) {
    bool above = kind == CLUSTER_SLOW_MOVE || kind == CLUSTER_LATE;
    double measures[LIMITS_SAMPLED];
    int count = 0;
    for (int near = 1; near <= length && count < LIMITS_TRIED; near++) {
        for (int i = 0; i < search->count && count < LIMITS_SAMPLED; i++) {
            const Trial *trial = &search->trials[i];
            double value = measure(kind, trial->decision);
            if (trial->length == near && trial->grade >= GRADE_EXCUSED && !isnan(value)) {
                measures[count++] = value;
            }
        }
    }
    qsort(measures, count, sizeof *measures, compare_doubles);
    for (int i = 0; i < LIMITS_TRIED && count > 0; i++) {
        Cluster cluster = {.kind = kind, .whose = WHOSE_BOTH, .length = length};
        double quantile = measures[i * (count - 1) / (LIMITS_TRIED - 1)];
        cluster.limit = nextafter(quantile, above ? -INFINITY : INFINITY);
        try_cluster(search, cluster, LIMITS_TRIED);
    }
}

static void try_everything(ClusterSearch *search) {
    for (Whose whose = WHOSE_OWN; whose <= WHOSE_BOTH; whose++) {
        try_sets(search, CLUSTER_LINE, GRID_LINE_COUNT, whose);
        try_sets(search, CLUSTER_CELL, GRID_CELLS, whose);
        try_sets(search, CLUSTER_BOARD, GRID_CELLS, whose);
    }
    try_sets(search, CLUSTER_FOCUS, GRID_CELLS, WHOSE_BOTH);
    try_false_lines(search);
    Cluster cluster = {.kind = CLUSTER_SAME_BOARD, .whose = WHOSE_BOTH, .length = SPOT_LENGTH};
    try_cluster(search, cluster, 2);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        cluster = (Cluster){.kind = CLUSTER_COLOUR, .members = 1U << side, .whose = WHOSE_BOTH};
        cluster.length = TACTICS_HORIZON;
        try_cluster(search, cluster, 2);
    }
    /* Sound agents often search deeper as the game goes on, or for as long as they find nothing. So
     * of these, only the errors that even a shallow search avoids are evidence. */
    try_limits(search, CLUSTER_LOW_CLOCK, SPOT_LENGTH + 1);
    try_limits(search, CLUSTER_SLOW_MOVE, 3);
    try_limits(search, CLUSTER_QUICK_MOVE, 3);
    try_limits(search, CLUSTER_LATE, 3);
    try_limits(search, CLUSTER_EARLY, 2);
}

/* A sound agent may dislike a cell enough never to choose it freely, but plays it when it must. */
static bool find_unplayed(const ClusterSearch *search, Cluster *cluster) {
    *cluster = (Cluster){.kind = CLUSTER_UNPLAYED, .whose = WHOSE_BOTH, .length = 2};
    for (int cell = 0; cell < GRID_CELLS; cell++) {
        int offered = search->habits->offered[cell];
        if (offered >= LEAST_OFFERS && search->habits->chosen[cell] <= UNPLAYED_SHARE * offered) {
            cluster->members |= 1U << cell;
        }
    }
    if (cluster->members == 0) {
        return false;
    }
    bool guilty = false;
    Stratum strata[TACTICS_HORIZON + 1] = {0};
    cluster->length = SPOT_LENGTH;
    stratify(search, cluster, strata);
    for (int length = 1; length <= SPOT_LENGTH; length++) {
        const Failures *errors = &strata[length].outside.errors;
        if (length > 2 ? strata[length].outside.grave > 0
                       : length == 2 && errors->failures * LEAST_RATIO > errors->expected) {
            break; /* It does not see this far in any case. */
        }
        guilty |= strata[length].inside.grave > 0;
        cluster->length = length;
        add_failures(&cluster->inside, strata[length].inside.lapses);
        add_failures(&cluster->outside, strata[length].outside.lapses);
    }
    return guilty;
}

/* A blind spot is put down to one side only if the agent is shown to see it for the other. */
static void widen_to_both_sides(const ClusterSearch *search, Cluster *cluster) {
    Cluster other = *cluster;
    other.whose ^= WHOSE_BOTH;
    Failures lapses = near_lapses(search, other);
    if (lapses.chances == 0 || 2 * lapses.failures > lapses.expected) {
        cluster->whose = WHOSE_BOTH;
    }
}

/* Keeps the cluster and drops its trials. A position in which it explains a lapse goes altogether,
 * as one bad move may both miss a win and lose. */
static void accept(ClusterSearch *search, Clusters *clusters, Cluster cluster) {
    int simplest = 0;
    int kept = 0;
    cluster.example = -1;
    for (int first = 0, end = 0; first < search->count; first = end) {
        const Decision *decision = search->trials[first].decision;
        bool explained = false;
        for (; end < search->count && search->trials[end].decision == decision; end++) {
            const Trial *trial = &search->trials[end];
            if (trial->grade == GRADE_RIGHT || !is_inside(&cluster, trial)) {
                continue;
            }
            explained = true;
            int rank = decision_complexity(decision);
            if (trial->grade == GRADE_ERROR && (cluster.example < 0 || rank < simplest)) {
                cluster.example = (int)(decision - search->gradebook->decisions);
                simplest = rank;
            }
        }
        for (int i = first; i < end && !explained; i++) {
            if (!is_inside(&cluster, &search->trials[i])) {
                search->trials[kept++] = search->trials[i];
            }
        }
    }
    search->count = kept;
    Cluster *last = &clusters->found[clusters->count > 0 ? clusters->count - 1 : 0];
    if (clusters->count > 0 && cluster.kind == CLUSTER_LINE && last->kind == CLUSTER_LINE &&
        last->whose == cluster.whose) {
        last->members |= cluster.members;
        last->length = cluster.length > last->length ? cluster.length : last->length;
        add_failures(&last->inside, cluster.inside);
        last->outside = cluster.outside;
    } else {
        clusters->found[clusters->count++] = cluster;
    }
}

static void record_all(const ClusterSearch *search, Record by_length[TACTICS_HORIZON + 1]) {
    for (int i = 0; i < search->count; i++) {
        record_trial(&by_length[search->trials[i].length], &search->trials[i]);
    }
}

bool clusters_find(Clusters *clusters, const Gradebook *gradebook, const Habits *habits,
                   Error *error) {
    *clusters = (Clusters){0};
    ClusterSearch search = {.gradebook = gradebook, .habits = habits};
    search.trials = malloc(((size_t)gradebook->decision_count + 1) * GRID_CELLS * sizeof(Trial));
    if (search.trials == NULL) {
        return error_set(error, "out of memory");
    }
    for (int i = 0; i < gradebook->decision_count; i++) {
        add_trials(&search, &gradebook->decisions[i]);
    }
    record_all(&search, clusters->all);
    Cluster unplayed;
    if (find_unplayed(&search, &unplayed)) {
        accept(&search, clusters, unplayed);
    }
    for (int round = clusters->count; round < CLUSTERS_MOST; round++) {
        search.best = search.best_line = (Cluster){0};
        try_everything(&search);
        if (search.best.evidence < -log(SIGNIFICANCE)) {
            break;
        }
        /* One line goes before a set, as a mistyped line spoils wins on its neighbours too. */
        bool several = search.best.kind <= CLUSTER_FOCUS && grid_count(search.best.members) > 1;
        if (several && search.best_line.evidence >= -log(SIGNIFICANCE)) {
            search.best = search.best_line;
        }
        widen_to_both_sides(&search, &search.best);
        search.blind_lines |= search.best.kind == CLUSTER_LINE ? search.best.members : 0;
        accept(&search, clusters, search.best);
    }
    record_all(&search, clusters->rest);
    free(search.trials);
    return true;
}
