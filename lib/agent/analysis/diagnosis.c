#include "agent/analysis/diagnosis.h"

#include "agent/analysis/explanation.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

/* Errors are measured against those that habit alone would make. Below the first share it mostly
 * sees that far. A good evaluation finds most long wins unseen, so those need the second. Above the
 * third it seeks the error. */
static const double SEEING_SHARE = 0.25;
static const double SEEING_SHARE_OF_LONG_WINS = 0.05;
static const double SEEKING_SHARE = 1.5;
/* So many errors by habit, and none made, show that it sees: chance gives that once in 150. */
static const double TELLING_ERRORS = 5;

/* It is in a rut if so many of its moves are the first free cell, or the last. */
static const double RUT_SHARE = 0.8;
enum { LEAST_DECISIONS = 50 };

enum { MIDDLE_GAME = 15, ENDGAME = 30 }; /* their first moves */

/* `fault` is NULL for a remark that tells of none, and `summary` is then not used. */
__attribute__((format(printf, 4, 5))) static void
remark(Diagnosis *diagnosis, const char *fault, const char *summary, const char *format, ...) {
    Remark *added = &diagnosis->remarks[diagnosis->remark_count++];
    added->fault = fault;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(added->text, sizeof added->text, format, arguments);
    va_end(arguments);
    if (fault != NULL && diagnosis->health != HEALTH_FAULTY) {
        diagnosis->health = HEALTH_FAULTY;
        snprintf(diagnosis->summary, sizeof diagnosis->summary, "%s", summary);
    }
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

static void count_decision(Diagnosis *diagnosis, const Decision *decision) {
    unsigned wins = 0;
    for (int length = 1; length <= TACTICS_HORIZON; length += 2) {
        wins |= decision_moves_with(decision, length);
    }
    if (wins != 0) {
        Distance *distance = &diagnosis->distances[decision->win_length];
        bool harmless = decision->win_grade != GRADE_RIGHT && decision->win_grade != GRADE_ERROR;
        distance->chances += wins != decision->legal;
        distance->errors += decision->win_grade == GRADE_ERROR;
        distance->harmless += harmless;
        diagnosis->slower_wins += harmless;
    }
    bool can_escape = wins != 0 || decision_moves_with(decision, 0) != 0;
    for (int length = 2; length <= TACTICS_HORIZON; length += 2) {
        Distance *distance = &diagnosis->distances[length];
        unsigned losses = decision_moves_with(decision, -length);
        Grade grade = losses >> decision->move & 1 ? decision->loss_grade : GRADE_RIGHT;
        bool harmless = grade != GRADE_RIGHT && grade != GRADE_ERROR;
        distance->chances += can_escape && losses != 0;
        distance->errors += grade == GRADE_ERROR;
        distance->harmless += harmless;
        diagnosis->early_losses += harmless;
    }
}

static void count(Diagnosis *diagnosis) {
    const Gradebook *gradebook = diagnosis->gradebook;
    for (int i = 0; i < gradebook->game_count; i++) {
        const GradedGame *game = &gradebook->games[i];
        bool lost = graded_game_is_lost(game);
        bool won = game->outcome == outcome_win_for(game->side);
        diagnosis->won += won;
        diagnosis->lost += lost;
        diagnosis->drawn += !won && !lost;
        diagnosis->forfeits += !won && cause_is_forfeit(game->cause);
    }
    for (int i = 0; i < gradebook->decision_count; i++) {
        count_decision(diagnosis, &gradebook->decisions[i]);
    }
    while (diagnosis->clean_depth < TACTICS_HORIZON &&
           diagnosis->distances[diagnosis->clean_depth + 1].errors == 0) {
        diagnosis->clean_depth++;
    }
}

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
            remark(diagnosis, "forfeits", summary,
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
    remark(diagnosis, KINDS[cluster->kind].fault, summary,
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

static bool is_rare(const Failures *failures, double share) {
    return failures->failures <= share * failures->expected;
}

static bool seeks(const Failures *failures) {
    double excess = failures->failures - failures->expected;
    return failures->failures > SEEKING_SHARE * failures->expected &&
           excess > 4 * sqrt(failures->expected + 1);
}

/* Habit would take some wins, so taking next to none is no accident. */
static bool shuns(const Failures *wins) {
    double by_habit = wins->chances - wins->expected;
    return by_habit >= 2 * TELLING_ERRORS && wins->chances - wins->failures < 0.1 * by_habit;
}

/* Returns whether the search itself has a wrong sign, which makes other remarks idle. */
static bool remark_on_signs(Diagnosis *diagnosis, const Clusters *clusters, const Habits *habits) {
    const Failures *wins = &clusters->all[1].lapses;
    const Failures *losses = &clusters->all[2].lapses;
    if (seeks(losses)) {
        remark(diagnosis, "sign", "plays to lose: a sign error",
               "It plays to lose, which points to a sign error in the search: it let the opponent "
               "win at once %d times, where blind play would have done so about %.0f times. Check "
               "that a score is negated, or min and max swapped, exactly once for each move.",
               losses->failures, losses->expected);
        return true;
    }
    if (shuns(wins)) {
        remark(diagnosis, "sign", "avoids winning: a sign error",
               "It avoids winning, which points to a sign error in the score of a won game: it "
               "passed over %d of %d wins in one move.",
               wins->failures, wins->chances);
        return true;
    }
    bool as_x = habits_spoil_lines(habits, diagnosis->gradebook, SIDE_X);
    bool as_o = habits_spoil_lines(habits, diagnosis->gradebook, SIDE_O);
    if (as_x || as_o) {
        remark(diagnosis, "sign", "prefers bad positions: a sign error",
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
    remark(diagnosis, "order", summary,
           "It %s in %d of %d positions, so its search hardly counts. Check how the best move is "
           "kept: after pruning, a score that equals the best is only a bound, so compare with >.",
           summary, count, decisions);
    return true;
}

/* Whether the chances at this distance show that it usually sees so far. */
static bool usually_sees(const Record records[], int length) {
    const Failures *failures = length <= 2 ? &records[length].errors : &records[length].lapses;
    bool long_win = length > 1 && length % 2 == 1;
    return failures->expected >= TELLING_ERRORS &&
           is_rare(failures, long_win ? SEEING_SHARE_OF_LONG_WINS : SEEING_SHARE);
}

/* "3 times it missed a win 5 moves away" */
static char *tell_failures(int count, int length, char text[EXPLANATION_PHRASE]) {
    snprintf(text, EXPLANATION_PHRASE, "%d time%s it %s %d move%s away", count, plural(count),
             length % 2 == 1 ? "missed a win" : "walked into a loss", length, plural(length));
    return text;
}

static void remark_on_erratic(Diagnosis *diagnosis, const char *failures) {
    remark(diagnosis, "erratic", "errs now and then within its depth",
           "It errs now and then within its depth: %s, though it usually sees that far, and no "
           "pattern explains it. Suspect bad pruning, a stale table entry, a move that is not "
           "undone, or a random move.",
           failures);
}

/* Errors one or two moves away that no cluster explains. Returns whether there are any. */
static bool remark_on_blunders(Diagnosis *diagnosis, const Clusters *clusters, int intended_depth) {
    const Record *rest = clusters->rest;
    int length = rest[1].errors.failures > 0 ? 1 : 2;
    const Failures *errors = &rest[length].errors;
    if (errors->failures == 0 || length > (intended_depth > 0 ? intended_depth : 2)) {
        return false;
    }
    char failures[EXPLANATION_PHRASE];
    tell_failures(errors->failures, length, failures);
    int all = clusters->all[1].errors.failures + clusters->all[2].errors.failures;
    if (3 * errors->failures <= all - errors->failures && is_rare(errors, SEEING_SHARE) &&
        clusters->count > 0) {
        remark(diagnosis, NULL, NULL, "Also, %s, perhaps for the same reason.", failures);
    } else if (is_rare(errors, SEEING_SHARE)) {
        remark_on_erratic(diagnosis, failures);
    } else if (length == 1) {
        remark(diagnosis, "wins", "misses wins in one move",
               "It misses wins in one move: %d of %d%s. Check its test for a win, its pruning, and "
               "that its copy of the board follows the game.",
               errors->failures, errors->chances,
               is_rare(&rest[2].errors, SEEING_SHARE) ? ", though it mostly sees the opponent's"
                                                      : ", and the opponent's too");
    } else {
        bool meant_to_see = intended_depth > 0 || usually_sees(rest, 3);
        remark(diagnosis, meant_to_see ? "replies" : NULL, "does not see the opponent's reply",
               "It takes its own wins but does not see the opponent's reply: %d time%s it let the "
               "opponent win at once. Unless it is meant to search one move only, check the "
               "opponent's turn in its search: the sign, the mark, the board and the pruning.",
               errors->failures, plural(errors->failures));
    }
    return true;
}

/* Where its sight ends, leaving out what the clusters explain. */
static void remark_on_depth(Diagnosis *diagnosis, const Record rest[], int intended_depth) {
    bool hurries = rest[1].lapses.failures + rest[2].lapses.failures == 0;
    for (int length = 3; length <= TACTICS_HORIZON; length++) {
        /* A search beyond the horizon may have seen what only the solver excuses. */
        bool held_to_it =
            length <= intended_depth && (hurries || intended_depth <= TACTICS_HORIZON);
        int count = held_to_it ? rest[length].grave : rest[length].errors.failures;
        char failures[EXPLANATION_PHRASE];
        char summary[DIAGNOSIS_SUMMARY];
        tell_failures(count, length, failures);
        snprintf(summary, sizeof summary, "sees %d moves ahead, not %d", length - 1,
                 intended_depth);
        if (count == 0) {
            continue;
        }
        if (length <= intended_depth && usually_sees(rest, length)) {
            remark_on_erratic(diagnosis, failures);
        } else if (length <= intended_depth) {
            remark(diagnosis, "depth", summary, "It %s: %s. Check how depth is counted%s.", summary,
                   failures,
                   length == intended_depth ? ", which seems off by one" : ", and its pruning");
        } else if (diagnosis->health == HEALTH_FAULTY) {
            remark(diagnosis, NULL, NULL, "Apart from that, it made no error within %d moves.",
                   length - 1);
        } else if (usually_sees(rest, length)) {
            remark(diagnosis, NULL, NULL,
                   "It usually sees further, yet %s. That is normal if its depth varies. If it "
                   "always searches %d moves or more, suspect bad pruning or a stale table entry.",
                   failures, length);
        } else if (intended_depth == 0) {
            remark(diagnosis, NULL, NULL,
                   "Its sight ends there: %s. If it is meant to search %d moves or more, check how "
                   "depth is counted.",
                   failures, length);
        }
        return;
    }
}

/* A clean record flatters an agent whose opponents set it few problems, or whose lapses happened to
 * cost nothing. */
static void remark_on_doubts(Diagnosis *diagnosis, const Record all[]) {
    int prompt = 0;
    while (prompt < diagnosis->clean_depth && all[prompt + 1].lapses.failures == 0) {
        prompt++;
    }
    int tested = diagnosis->tested_depth;
    if (tested < diagnosis->clean_depth && (prompt < 2 || tested <= prompt)) {
        remark(diagnosis, NULL, NULL,
               "But these games test it well only to depth %d, as they gave it few chances further "
               "away. Play it against a stronger opponent, such as alphabeta:%d, to learn more.",
               tested, tested < 4 ? 4 : 6);
    } else if (prompt >= 2 && prompt < diagnosis->clean_depth &&
               diagnosis->clean_depth < TACTICS_HORIZON && !usually_sees(all, prompt + 1)) {
        const Failures *lapses = &all[prompt + 1].lapses;
        remark(diagnosis, NULL, NULL,
               "It may well search only %d moves: up to there it always wins as soon and loses as "
               "late as it can, but %d moves away it failed to %d time%s, though at no cost.",
               prompt, prompt + 1, lapses->failures, plural(lapses->failures));
    }
}

/* Opens the verdict, when no fault was found. */
static void remark_on_health(Diagnosis *diagnosis, const Record all[]) {
    int depth = diagnosis->clean_depth;
    int chances = 0;
    for (int length = 1; length <= depth; length++) {
        chances += diagnosis->distances[length].chances;
    }
    size_t size = sizeof diagnosis->summary;
    if (diagnosis->tested_depth == 0) {
        snprintf(diagnosis->summary, size, "too few games to tell");
        remark(diagnosis, NULL, NULL,
               "These games are too few to tell: it made no error within %d move%s, but had only "
               "%d chance%s to. A match of 162 games is enough.",
               depth, plural(depth), chances, plural(chances));
        return;
    }
    diagnosis->health = HEALTH_SOUND;
    int written = snprintf(diagnosis->summary, size, "sound to depth %d", depth);
    if (diagnosis->tested_depth < depth) {
        snprintf(diagnosis->summary + written, size - written, ", well tested to %d",
                 diagnosis->tested_depth);
    }
    remark(diagnosis, NULL, NULL,
           "It is sound to depth %d%s: in %d chances it missed no forced win and walked into no "
           "forced loss within %d move%s, counting both sides. No pattern stands out.",
           depth, depth == TACTICS_HORIZON ? ", as far as this check looks" : "", chances, depth,
           plural(depth));
    remark_on_doubts(diagnosis, all);
}

/* An agent that never gets to win can still show that it sees, by the losses that it avoids. */
static int find_tested_depth(const Record all[], int clean_depth) {
    int tested = 0;
    for (int length = 1; length <= clean_depth && length <= tested + 2; length++) {
        tested = all[length].errors.expected >= TELLING_ERRORS ? length : tested;
    }
    return tested;
}

static int quartile(const int by_move[], int total, int which) {
    int move = 1;
    for (int seen = by_move[move]; 4 * seen < which * total; seen += by_move[move]) {
        move++;
    }
    return move;
}

static void remark_on_stage(Diagnosis *diagnosis) {
    const Gradebook *gradebook = diagnosis->gradebook;
    int by_move[GRADEBOOK_MAX_DIGITS + 1] = {0};
    for (int i = 0; i < gradebook->game_count; i++) {
        by_move[gradebook->games[i].lost_from]++;
    }
    int defeats = gradebook->game_count - by_move[0];
    int median = diagnosis->turning_move = defeats > 0 ? quartile(by_move, defeats, 2) : 0;
    if (diagnosis->health != HEALTH_SOUND) {
        return;
    }
    if (defeats == 0) {
        remark(diagnosis, NULL, NULL, "It lost no game, so there is no stage in which they turn.");
        return;
    }
    remark(diagnosis, NULL, NULL,
           "Its games turn in the %s: in its %d defeat%s it was proven lost from about move %d "
           "(mostly %d to %d). More depth or a better evaluation there would gain most.",
           median >= ENDGAME       ? "endgame"
           : median >= MIDDLE_GAME ? "middle game"
                                   : "opening",
           defeats, plural(defeats), median, quartile(by_move, defeats, 1),
           quartile(by_move, defeats, 3));
}

static bool is_from_new_game(const Diagnosis *diagnosis, const Decision *decision) {
    for (int i = 0; i < diagnosis->example_count; i++) {
        if (diagnosis->examples[i]->game == decision->game) {
            return false;
        }
    }
    return true;
}

/* The simplest of each cluster, and then the simplest of all, each from another game. */
static void choose_examples(Diagnosis *diagnosis, const Clusters *clusters) {
    const Gradebook *gradebook = diagnosis->gradebook;
    for (int i = 0; i < clusters->count && diagnosis->example_count < DIAGNOSIS_EXAMPLES; i++) {
        int example = clusters->found[i].example;
        if (example >= 0) {
            diagnosis->examples[diagnosis->example_count++] = &gradebook->decisions[example];
        }
    }
    while (diagnosis->example_count < DIAGNOSIS_EXAMPLES) {
        const Decision *simplest = NULL;
        for (int i = 0; i < gradebook->decision_count; i++) {
            const Decision *decision = &gradebook->decisions[i];
            if (decision_error_length(decision) > 0 && is_from_new_game(diagnosis, decision) &&
                (simplest == NULL ||
                 decision_complexity(decision) < decision_complexity(simplest))) {
                simplest = decision;
            }
        }
        if (simplest == NULL) {
            return;
        }
        diagnosis->examples[diagnosis->example_count++] = simplest;
    }
}

bool diagnose(Diagnosis *diagnosis, const Gradebook *gradebook, int intended_depth, Error *error) {
    *diagnosis = (Diagnosis){.gradebook = gradebook};
    Habits habits = habits_of(gradebook);
    Clusters clusters;
    if (!clusters_find(&clusters, gradebook, &habits, error)) {
        return false;
    }
    count(diagnosis);
    diagnosis->tested_depth = find_tested_depth(clusters.all, diagnosis->clean_depth);
    bool broken = remark_on_order(diagnosis, &habits, intended_depth) ||
                  remark_on_signs(diagnosis, &clusters, &habits);
    for (int i = 0; i < clusters.count; i++) {
        if (!broken || clusters.found[i].kind == CLUSTER_COLOUR) {
            remark_on_cluster(diagnosis, &clusters.found[i]);
        }
    }
    remark_on_forfeits(diagnosis);
    if (!broken && !remark_on_blunders(diagnosis, &clusters, intended_depth)) {
        remark_on_depth(diagnosis, clusters.rest, intended_depth);
    }
    if (diagnosis->health != HEALTH_FAULTY && diagnosis->clean_depth == 1 && intended_depth == 0) {
        /* Only its author knows whether that is a fault. */
        snprintf(diagnosis->summary, sizeof diagnosis->summary, "sees only 1 move ahead");
    } else if (diagnosis->health !=
               HEALTH_FAULTY) { /* What was said of its depth belongs after the verdict. */
        int earlier = diagnosis->remark_count;
        Remark on_depth = diagnosis->remarks[0];
        diagnosis->remark_count = 0;
        remark_on_health(diagnosis, clusters.all);
        if (earlier > 0 && diagnosis->remark_count == 1) {
            diagnosis->remarks[diagnosis->remark_count++] = on_depth;
        }
    }
    remark_on_stage(diagnosis);
    choose_examples(diagnosis, &clusters);
    return true;
}
