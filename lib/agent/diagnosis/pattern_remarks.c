/* Names the bugs that show as a pattern: clusters of errors, wrong signs, a rut, and forfeits. */
#include "agent/analysis/explanation.h"
#include "agent/diagnosis/remarks.h"

#include <math.h>
#include <string.h>

/* It seeks an error that it makes so many times as often as habit alone would. */
static const double SEEKING_SHARE = 1.5;
/* It is in a rut if so many of its moves are the first free cell, or the last. */
static const double RUT_SHARE = 0.8;
enum { LEAST_DECISIONS = 50, LEAST_WINS_BY_HABIT = 10 };

static void remark_on_forfeits(Diagnosis *diagnosis) {
    static const char *const HOW[CAUSE_COUNT] = {[CAUSE_TIMEOUT] = "by running out of time",
                                                 [CAUSE_ILLEGAL_MOVE] = "by an illegal move",
                                                 [CAUSE_DISCONNECT] = "by crashing or hanging up",
                                                 [CAUSE_NEVER_CONNECTED] = "by never connecting"};
    const Gradebook *gradebook = diagnosis->gradebook;
    for (Cause cause = CAUSE_TIMEOUT; cause < CAUSE_COUNT; cause++) {
        int forfeits = 0;
        long first = 0;
        for (int i = 0; i < gradebook->game_count; i++) {
            const GradedGame *game = &gradebook->games[i];
            if (game->cause == cause && game->outcome != outcome_win_for(game->side)) {
                first = forfeits++ == 0 ? game->number : first;
            }
        }
        char summary[DIAGNOSIS_SUMMARY];
        snprintf(summary, sizeof summary, "forfeits %s", HOW[cause]);
        if (forfeits > 0) {
            diagnosis_remark(
                diagnosis, "forfeits", summary,
                "It forfeited %d game%s %s, first game %ld. The results file's notes say more.",
                forfeits, plural(forfeits), HOW[cause], first);
        }
    }
}

/* "line 3-5-7", or "cells 1, 2 and 9". */
static char *name_members(const Cluster *cluster, const char *noun, char text[EXPLANATION_PHRASE]) {
    char *end = stpcpy(stpcpy(text, noun), grid_count(cluster->members) > 1 ? "s " : " ");
    for (unsigned left = cluster->members; left != 0; left &= left - 1) {
        char name[EXPLANATION_PHRASE];
        int member = grid_first(left);
        explain_cells(cluster->kind == CLUSTER_LINE ? GRID_LINES[member] : 1U << member, name);
        int after = grid_count(left) - 1;
        end = stpcpy(stpcpy(end, name), after > 1 ? ", " : after == 1 ? " and " : "");
    }
    return text;
}

static void summarise_cluster(const Cluster *cluster, char text[DIAGNOSIS_SUMMARY]) {
    static const char *const WHOSE[] = {
        [WHOSE_OWN] = "its own ", [WHOSE_OPPONENT] = "the opponent's ", [WHOSE_BOTH] = ""};
    const char *whose = WHOSE[cluster->whose];
    size_t size = DIAGNOSIS_SUMMARY;
    char name[EXPLANATION_PHRASE];
    switch (cluster->kind) {
    case CLUSTER_LINE:
        snprintf(text, size, "does not see %s%s", *whose != '\0' ? whose : "the ",
                 name_members(cluster, "line", name));
        break;
    case CLUSTER_CELL:
        snprintf(text, size, "overlooks %smoves to %s", whose, name_members(cluster, "cell", name));
        break;
    case CLUSTER_BOARD:
        snprintf(text, size, "overlooks %swins in %s", whose, name_members(cluster, "board", name));
        break;
    case CLUSTER_UNPLAYED:
        snprintf(text, size, "avoids %s", name_members(cluster, "cell", name));
        break;
    case CLUSTER_FOCUS:
        snprintf(text, size, "errs when it plays in %s", name_members(cluster, "board", name));
        break;
    case CLUSTER_SAME_BOARD:
        snprintf(text, size, "misjudges moves that keep play in the same board");
        break;
    case CLUSTER_COLOUR:
        snprintf(text, size, "errs as %c", side_letter((Side)grid_first(cluster->members)));
        break;
    case CLUSTER_FALSE_LINE:
        snprintf(text, size, "seems to take %s for a line", explain_cells(cluster->members, name));
        break;
    case CLUSTER_LOW_CLOCK:
        snprintf(text, size, "errs under time pressure, with %.3g s or less left", cluster->limit);
        break;
    case CLUSTER_SLOW_MOVE:
        snprintf(text, size, "errs when it thinks for %.3g s or more", cluster->limit);
        break;
    case CLUSTER_QUICK_MOVE:
        snprintf(text, size, "errs when it answers within %.3g s", cluster->limit);
        break;
    case CLUSTER_LATE:
        snprintf(text, size, "errs from move %.0f on", cluster->limit);
        break;
    case CLUSTER_EARLY:
        snprintf(text, size, "errs up to move %.0f", cluster->limit);
        break;
    }
}

static void remark_on_cluster(Diagnosis *diagnosis, const Cluster *cluster) {
    static const struct {
        const char *fault, *advice;
    } KINDS[] = {
        [CLUSTER_LINE] = {"line", "Check its table of lines and its test for a win."},
        [CLUSTER_CELL] = {"cell", "Check the bounds of the search's loops over cells."},
        [CLUSTER_BOARD] = {"board", "Check which boards its test for a win looks at."},
        [CLUSTER_UNPLAYED] = {"cell", "It all but never plays there: check its loop over moves."},
        [CLUSTER_FOCUS] = {"board", "Check how it stores and numbers the boards."},
        [CLUSTER_SAME_BOARD] = {"same_board",
                                "Check that a move is made before replies are tried."},
        [CLUSTER_COLOUR] = {"colour", "Look for a sign or a mark that is right for one side only."},
        [CLUSTER_FALSE_LINE] = {"false_line", "Check its table of lines for a mistyped cell."},
        [CLUSTER_LOW_CLOCK] = {"time", "Check what it plays when the clock is short."},
        [CLUSTER_SLOW_MOVE] = {"time", "Check that it discards a search that time cuts short."},
        [CLUSTER_QUICK_MOVE] = {"time", "Check for shortcuts, as under time pressure."},
        [CLUSTER_LATE] = {"stage", "Check what changes with the move count or the time used."},
        [CLUSTER_EARLY] = {"stage", "Check what it does in place of a search in the opening."}};
    char summary[DIAGNOSIS_SUMMARY];
    summarise_cluster(cluster, summary);
    diagnosis_remark(
        diagnosis, KINDS[cluster->kind].fault, summary,
        "It %s. There it went wrong in %d of %d chances within %d move%s, and elsewhere in %d "
        "of %d. %s",
        summary, cluster->inside.failures, cluster->inside.chances, cluster->length,
        plural(cluster->length), cluster->outside.failures, cluster->outside.chances,
        KINDS[cluster->kind].advice);
    if (cluster->kind <= CLUSTER_FOCUS) {
        SpotKind spot = cluster->kind == CLUSTER_UNPLAYED ? SPOT_CELL
                        : cluster->kind == CLUSTER_FOCUS  ? SPOT_BOARD
                                                          : (SpotKind)cluster->kind;
        diagnosis->blind[spot] |= cluster->members;
    }
}

static bool seeks(const Failures *failures) {
    double excess = failures->failures - failures->expected;
    return failures->failures > SEEKING_SHARE * failures->expected &&
           excess > 4 * sqrt(failures->expected + 1);
}

/* Habit would take some wins, so taking next to none is no accident. */
static bool shuns(const Failures *wins) {
    double by_habit = wins->chances - wins->expected;
    return by_habit >= LEAST_WINS_BY_HABIT && wins->chances - wins->failures < 0.1 * by_habit;
}

/* Returns whether the search itself has a wrong sign, which makes other remarks idle. */
static bool remark_on_signs(Diagnosis *diagnosis, const Clusters *clusters, const Habits *habits) {
    const Failures *wins = &clusters->all[1].lapses;
    const Failures *losses = &clusters->all[2].lapses;
    if (seeks(losses)) {
        diagnosis_remark(
            diagnosis, "sign", "plays to lose: a sign error",
            "It plays to lose, which points to a sign error in the search: it let the opponent "
            "win at once %d times, where blind play would have done so about %.0f times. Check "
            "that a score is negated, or min and max swapped, exactly once for each move.",
            losses->failures, losses->expected);
        return true;
    }
    if (shuns(wins)) {
        diagnosis_remark(
            diagnosis, "sign", "avoids winning: a sign error",
            "It avoids winning, which points to a sign error in the score of a won game: it "
            "passed over %d of %d wins in one move.",
            wins->failures, wins->chances);
        return true;
    }
    bool as_x = habits_spoil_lines(habits, diagnosis->gradebook, SIDE_X);
    bool as_o = habits_spoil_lines(habits, diagnosis->gradebook, SIDE_O);
    if (as_x || as_o) {
        diagnosis_remark(
            diagnosis, "sign", "prefers bad positions: a sign error",
            "%s prefers moves that make and block fewer lines, far beyond chance, which points "
            "to a sign error in its evaluation. Check from whose side a position is scored.",
            as_x && as_o ? "It"
            : as_x       ? "As X it"
                         : "As O it");
    }
    return false;
}

/* Returns whether its moves owe nothing to a search, which makes other remarks idle. A search of
 * one move with no evaluation also plays the lowest cell, but it takes its wins. */
static bool remark_on_order(Diagnosis *diagnosis, const Habits *habits, int intended_depth) {
    int decisions = diagnosis->gradebook->decision_count;
    bool highest = habits->highest > habits->lowest;
    int count = highest ? habits->highest : habits->lowest;
    int due = highest || intended_depth > 1 ? 2 : 1;
    if (diagnosis->clean_depth >= due || decisions < LEAST_DECISIONS ||
        count < RUT_SHARE * decisions) {
        return false;
    }
    const char *summary = highest ? "plays the last free cell" : "plays the first free cell";
    diagnosis_remark(
        diagnosis, "order", summary,
        "It %s in %d of %d positions, so its search hardly counts. Check how the best move is "
        "kept: after pruning, a score that equals the best is only a bound, so compare with >.",
        summary, count, decisions);
    return true;
}

bool remark_on_patterns(Diagnosis *diagnosis, const Clusters *clusters, const Habits *habits,
                        int intended_depth) {
    bool broken = remark_on_order(diagnosis, habits, intended_depth) ||
                  remark_on_signs(diagnosis, clusters, habits);
    for (int i = 0; i < clusters->count; i++) {
        if (!broken || clusters->found[i].kind == CLUSTER_COLOUR) {
            remark_on_cluster(diagnosis, &clusters->found[i]);
        }
    }
    remark_on_forfeits(diagnosis);
    return broken;
}
