#include "agent/diagnosis/symptoms.h"

#include "agent/diagnosis/advice.h"
#include "agent/diagnosis/suspect.h"

#include <math.h>
#include <string.h>

/* As shares of the errors that habit alone would make. Below the first it usually sees a distance,
 * and above the second it seeks those errors. */
static const double SEEING_SHARE = 0.25;
static const double SEEKING_SHARE = 1.5;

/* On the same scale. A correct sampling search also falls for a hopeful loss, but less often. */
static const double HOPING_SHARE = 0.7;

/* Of the lapses that habit would make. A search that scores all wins alike makes more. */
static const double SELDOM_SHARE = 0.15;

/* A search of the wrong positions still avoids some losses. */
static const double LEAST_STRAY_SHARE = 0.08;
static const double MOST_STRAY_SHARE = 0.85;

/* In standard errors. Chance passes the first about three times in a million. */
static const double SURE_DEVIATION = 4.5;
static const double USUAL_DEVIATION = 3;

/* Steering, on the same scale. A search that weighs the opponent's replies passes the first. The
 * second is for its own marks and threats together, and stray marks alone do not reach it. */
static const double WARY_STEERING = 10;
static const double GREEDY_STEERING = 15;
enum { LEAST_STEERED_GAMES = 80 }; /* before a lack of steering means anything */

enum { LEAST_DECISIONS = 50, LEAST_ERRORS = 3, LEAST_HOPES = 20, LEAST_STRAYS = 50 };

/* How often something happened, and how often habit alone would have made it. */
typedef struct {
    int times;
    double expected;
} Tally;

/* Adds a choice from `among`, which may fall on one of `moves`. */
static void tally_add(Tally *tally, const Evidence *evidence, const Decision *decision,
                      unsigned moves, unsigned among) {
    tally->times += moves >> decision->move & 1;
    tally->expected += habits_blind_chance(&evidence->habits, decision, moves, among);
}

static bool is_sought(Tally tally) {
    return tally.times > SEEKING_SHARE * tally.expected &&
           tally.times - tally.expected > 4 * sqrt(tally.expected + 1);
}

static bool is_shunned(Tally tally) {
    return tally.times < tally.expected / 2 &&
           tally.expected - tally.times > USUAL_DEVIATION * sqrt(tally.expected + 1);
}

/* Its choices of moves with this result, where it had a choice and could not win at once instead.
 * If `replies` is not 0, only the moves to which the first winning reply is one of those cells. */
static Tally tally_moves(const Evidence *evidence, int result, unsigned replies) {
    Tally tally = {0};
    for (int i = 0; i < evidence->gradebook->decision_count; i++) {
        const Decision *decision = &evidence->gradebook->decisions[i];
        unsigned moves = decision_moves_with(decision, result);
        if (moves == decision->legal || (result != 1 && decision->win_length == 1)) {
            continue;
        }
        for (unsigned cells = replies != 0 ? moves : 0; cells != 0; cells &= cells - 1) {
            GameState after = decision->state;
            int cell = grid_first(cells);
            after.marks[after.side][after.focus] |= 1U << cell;
            unsigned wins = grid_winning_cells(after.marks[side_other(after.side)][cell],
                                               after.marks[after.side][cell]);
            moves &= (wins & -wins & replies) != 0 ? GRID_FULL : ~(1U << cell);
        }
        tally_add(&tally, evidence, decision, moves, decision->legal);
    }
    return tally;
}

static double line_building(const Evidence *evidence, Side side) {
    return habits_line_building(&evidence->habits, evidence->gradebook, side);
}

static bool ignores_lines(const Evidence *evidence) {
    return fabs(line_building(evidence, SIDE_X)) <= USUAL_DEVIATION &&
           fabs(line_building(evidence, SIDE_O)) <= USUAL_DEVIATION;
}

/* Whether it does not usually see that distance. Further away an agent seldom has a real choice, so
 * harmless lapses count too, if it has none at the start. They must begin at this distance. */
static bool is_failing(const Sight *sight, int length) {
    const Distance *distance = &sight->at[length];
    int lapses = distance->errors + distance->harmless;
    if (length > 2 && sight->prompt_depth > 0) {
        return length <= sight->prompt_depth + 1 && lapses >= LEAST_ERRORS &&
               distance->oversights > 0 &&
               lapses >= SEEING_SHARE * (distance->blind_oversights + distance->blind_harmless);
    }
    if (length == 1 && sight_blindness(sight, 2) < SEEING_SHARE) {
        return sight_is_blind(sight, 1);
    }
    return distance->oversights >= LEAST_ERRORS && sight_blindness(sight, length) >= SEEING_SHARE;
}

static bool is_as_expected(Tally tally) {
    return fabs(tally.times - tally.expected) < USUAL_DEVIATION * sqrt(tally.expected + 1);
}

/* Against a strong opponent, an agent with no search may never get the chance to miss a win. */
static bool takes_wins(const Evidence *evidence) {
    const Distance *wins = &evidence->sight.at[1];
    return wins->errors == 0 && (wins->chances > 1 || evidence->intended_depth == 1);
}

bool remark_on_chance(Remarks *remarks, const Evidence *evidence) {
    const Sight *sight = &evidence->sight;
    if (!sight_is_blind(sight, 2) || takes_wins(evidence) ||
        !is_as_expected(tally_moves(evidence, 1, 0)) ||
        !is_as_expected(tally_moves(evidence, -2, 0)) || !habits_are_uniform(evidence->gradebook) ||
        !ignores_lines(evidence)) {
        return false;
    }
    remarks_add_fault(remarks, "random", "its moves cannot be told from random ones",
                      "Its moves cannot be told from random ones: it takes wins, avoids losses and "
                      "builds lines no more often than chance would. It may have no search. Or it "
                      "has one, and tries its moves in a random order. " ONE_OF_4(
                          MISTAKE_UNCALLED, MISTAKE_BOUND, MISTAKE_WINDOW, MISTAKE_UNDO));
    return true;
}

/* How many of its moves were the first free cell in that order, or the last. */
static int count_ends(const Gradebook *gradebook, MoveOrder order, bool is_last) {
    int count = 0;
    for (int i = 0; i < gradebook->decision_count; i++) {
        const Decision *decision = &gradebook->decisions[i];
        count += (is_last ? order_last : order_first)(decision->legal, order) >> decision->move & 1;
    }
    return count;
}

#define IF_REVERSED(mistake) " But if it tries the cells in the opposite order, look here. " mistake

bool remark_on_rut(Remarks *remarks, const Evidence *evidence) {
    static const char FIRST[] = "plays the first free cell";
    static const char LAST[] = "plays the last free cell";
    static const char REPLACED[] = ONE_OF_3(MISTAKE_BOUND, MISTAKE_BEST_NOT_KEPT, MISTAKE_UNDO)
        IF_REVERSED(MISTAKE_WINDOW " Or: " MISTAKE_BEST_SCORE);
    static const char UNBEATEN[] = ONE_OF_4(MISTAKE_UNCALLED, MISTAKE_WINDOW, MISTAKE_BEST_SCORE,
                                            MISTAKE_RATE) IF_REVERSED(MISTAKE_BOUND);
    static const struct {
        MoveOrder order;
        const char *summary;
        double share; /* of its moves, at least */
        const char *advice;
    } RUTS[] = {
        {ORDER_NATURAL, LAST, 0.8, REPLACED},
        {ORDER_CENTRE_FIRST, LAST, 0.8, REPLACED},
        {ORDER_NATURAL, FIRST, 0.8, UNBEATEN},
        {ORDER_CENTRE_FIRST, FIRST, 0.97, /* An evaluation too puts the centre first. */
         ONE_OF_4(MISTAKE_WINDOW, MISTAKE_DEPTH, MISTAKE_BEST_SCORE, MISTAKE_UNCALLED)},
    };
    const Gradebook *gradebook = evidence->gradebook;
    for (size_t i = 0; i < sizeof RUTS / sizeof *RUTS; i++) {
        bool is_last = RUTS[i].summary == LAST;
        bool is_natural = RUTS[i].order == ORDER_NATURAL;
        /* A sound search of one move may also play the first cell, but it takes its wins. */
        bool should_see =
            is_last || evidence->intended_depth > 1 || (is_natural && !takes_wins(evidence));
        bool errs = sight_blindness(&evidence->sight, 1) > SEEING_SHARE ||
                    (should_see && sight_is_blind(&evidence->sight, 2));
        int count = count_ends(gradebook, RUTS[i].order, is_last);
        if (errs && gradebook->decision_count >= LEAST_DECISIONS &&
            count >= RUTS[i].share * gradebook->decision_count) {
            remarks_add_fault(remarks, "order", RUTS[i].summary,
                              "It %s%s in %d of %d positions, so its search hardly counts. %s",
                              RUTS[i].summary,
                              is_natural ? "" : ", in the order centre, corners, edges,", count,
                              gradebook->decision_count, RUTS[i].advice);
            return true;
        }
    }
    return false;
}

bool remark_on_move_as_score(Remarks *remarks, const Evidence *evidence) {
    Tally low = tally_moves(evidence, -2, 0007);
    Tally high = tally_moves(evidence, -2, 0700);
    bool seeks_low = low.times > low.expected && is_shunned(high);
    if (!seeks_low && !(high.times > high.expected && is_shunned(low))) {
        return false;
    }
    Tally end = tally_moves(evidence, -2, seeks_low ? 0001 : 0600);
    if (!is_sought(end) && !is_sought(seeks_low ? low : high)) {
        return false;
    }
    remarks_add_fault(
        remarks, "move_as_score", "scores a move by the number of the reply",
        "It walks into a loss when the opponent's winning cell has a %s number, and avoids one "
        "when it has a %s number. So a cell's number seems to serve as a score. " ONE_OF_2(
            "The search returns its best move to the level above, in place of its best score.",
            MISTAKE_WINDOW),
        seeks_low ? "low" : "high", seeks_low ? "high" : "low");
    return true;
}

bool remark_on_own_boards(Remarks *remarks, const Evidence *evidence) {
    if (evidence->intended_depth == 1 || evidence->sight.at[2].errors < LEAST_ERRORS) {
        return false;
    }
    Steering steering = habits_steering(evidence->gradebook);
    if (steering.own_marks + steering.own_threats < GREEDY_STEERING) {
        return false;
    }
    remarks_add_fault(remarks, "turn", "plays as if the next move were its own",
                      "It let the opponent win at once %d times. It sends the opponent to the "
                      "boards where its own marks are, as if the next move were its own. " ONE_OF_3(
                          MISTAKE_TURN, MISTAKE_MARKS, MISTAKE_NEXT_BOARD),
                      evidence->sight.at[2].errors);
    return true;
}

bool remark_on_wrong_sign(Remarks *remarks, const Evidence *evidence) {
    const Sight *sight = &evidence->sight;
    if (is_sought(tally_moves(evidence, -2, 0))) {
        remarks_add_fault(
            remarks, "sign", "plays to lose: a sign error",
            "It plays to lose. It let the opponent win at once %d times, far more often than a "
            "blind player would, so its search takes the opponent's win for a good "
            "result. " ONE_OF_4(MISTAKE_SIGN, "A win's score has the wrong sign.",
                                MISTAKE_TREE_SIGN, MISTAKE_TURN),
            sight->at[2].errors);
        return true;
    }
    Tally wins = tally_moves(evidence, 1, 0);
    if (is_shunned(wins) && wins.times < wins.expected * SEEING_SHARE) {
        remarks_add_fault(
            remarks, "sign", "avoids winning: a sign error",
            "It avoids winning. It missed %d wins in one move, more than a blind player would, so "
            "its search takes its own win for a bad result. Check the sign of a win's score, and "
            "that a score is negated exactly once for each move.",
            sight->at[1].errors);
        return true;
    }
    return false;
}

bool remark_on_false_hope(Remarks *remarks, const Evidence *evidence) {
    const Gradebook *gradebook = evidence->gradebook;
    const Suspect helpful = {.flaw = FLAW_HELPFUL, .plies = PLIES_ALL};
    Tally hopeful = {0}, hopeless = {0};
    for (int i = 0; i < gradebook->decision_count; i++) {
        const Decision *decision = &gradebook->decisions[i];
        unsigned losses = decision_moves_with(decision, -2);
        unsigned hopes = suspect_moves(&helpful, decision, &gradebook->games[decision->game], 3);
        if (decision->win_length != 1 && losses != decision->legal && hopes != decision->legal) {
            tally_add(&hopeful, evidence, decision, losses & hopes, decision->legal);
            tally_add(&hopeless, evidence, decision, losses & ~hopes, decision->legal);
        }
    }
    if (hopeful.times < HOPING_SHARE * hopeful.expected || hopeful.times < LEAST_HOPES ||
        !is_shunned(hopeless) || hopeless.times > SEEING_SHARE * hopeless.expected) {
        return false;
    }
    remarks_add_fault(remarks, "sign", "expects the opponent to help it",
                      "It expects the opponent to help it. It lets the opponent win at once when "
                      "another reply would hand it a win, and seldom otherwise. " HELPFUL_ADVICE);
    return true;
}

static bool seldom_lapses(const Distance *distance) {
    return distance->harmless <=
           SELDOM_SHARE * (distance->blind_harmless + distance->blind_oversights);
}

/* A search that scores all wins alike takes a slow one often, and any other never does. One that
 * seldom does, and seldom gives up early, has met scores that rival a win's. It must search four
 * moves to tell a slow loss from a quick one. */
static bool remark_on_rivalled_wins(Remarks *remarks, const Evidence *evidence) {
    const Distance *wins = &evidence->sight.at[1];
    const Distance *losses = &evidence->sight.at[2];
    if (evidence->intended_depth < 4 || wins->harmless == 0 || losses->harmless == 0 ||
        wins->oversights + losses->oversights == 0 ||
        wins->harmless + losses->harmless < LEAST_ERRORS || !seldom_lapses(wins) ||
        !seldom_lapses(losses)) {
        return false;
    }
    remarks_add_fault(remarks, "win_test", "now and then prefers a good position to a win",
                      "It nearly always wins as soon as it can, and loses as late as it can. Yet "
                      "it passed over %d win%s in one move, and %d time%s it let the opponent win "
                      "sooner than it had to. " ONE_OF_2(MISTAKE_WIN_WORTH, MISTAKE_TABLE),
                      wins->harmless, plural(wins->harmless), losses->harmless,
                      plural(losses->harmless));
    return true;
}

bool remark_on_delay(Remarks *remarks, const Evidence *evidence) {
    Tally quick_wins = {0}, slow_losses = {0};
    for (int i = 0; i < evidence->gradebook->decision_count; i++) {
        const Decision *decision = &evidence->gradebook->decisions[i];
        unsigned safe = decision_right_moves(decision, TACTICS_HORIZON);
        unsigned at_once = decision_moves_with(decision, safe != 0 ? 1 : -2);
        unsigned later = decision_moves_with(decision, safe != 0 ? 3 : -4);
        if (at_once != 0 && later != 0 && safe != 0) {
            tally_add(&quick_wins, evidence, decision, at_once, safe);
        } else if (at_once != 0 && (at_once | later) == decision->legal) {
            tally_add(&slow_losses, evidence, decision, later, decision->legal);
        }
    }
    bool dawdles = quick_wins.times == 0 && is_shunned(quick_wins);
    if (!dawdles && (slow_losses.times > 0 || !is_shunned(slow_losses))) {
        return remark_on_rivalled_wins(remarks, evidence);
    }
    remarks_add_fault(remarks, "sign", "prefers slow wins or quick losses",
                      "It never %s. Check the sign of the depth in the scores of a win and a loss: "
                      "a quicker win must score higher, and a quicker loss lower.",
                      dawdles ? "wins at once when it could also win two moves later"
                              : "holds out when it is lost, but lets the opponent win at once");
    return true;
}

/* "missed 3 wins in one move", or "walked into 1 loss 4 moves away" */
static char *tell_errors(const Sight *sight, int length, char text[REMARK_SUMMARY]) {
    int errors = sight->at[length].errors;
    if (length <= 2) {
        snprintf(text, REMARK_SUMMARY, "%s in %d of %d chances",
                 length == 1 ? "missed a win in one move" : "let the opponent win at once", errors,
                 sight->at[length].chances);
    } else {
        snprintf(text, REMARK_SUMMARY, "%s %d moves away in %d of %d chances",
                 length % 2 == 1 ? "missed a forced win" : "walked into a forced loss", length,
                 errors, sight->at[length].chances);
    }
    return text;
}

static void remark_on_missed_wins(Remarks *remarks, const Evidence *evidence) {
    char wins[REMARK_SUMMARY], losses[REMARK_SUMMARY];
    remarks_add_fault(remarks, "wins", "misses wins in one move",
                      "It %s, and %s. " ONE_OF_4(
                          MISTAKE_WIN_TEST, MISTAKE_WIN_WORTH, MISTAKE_PAST_WIN,
                          "Its own move is not put on the board before the search goes on."),
                      tell_errors(&evidence->sight, 1, wins),
                      tell_errors(&evidence->sight, 2, losses));
}

#define WARY "It does steer away from the opponent's marks, so it seems to misjudge the reply. "

const char *advice_on_replies(const Evidence *evidence) {
    static const char WARY_SEARCH[] =
        WARY ONE_OF_4(MISTAKE_WIN_TEST, MISTAKE_PAST_WIN, MISTAKE_WIN_WORTH, MISTAKE_BOUND);
    static const char WARY_TREE[] =
        WARY ONE_OF_4(MISTAKE_TREE_SIGN, MISTAKE_PAST_WIN, MISTAKE_WIN_TEST, MISTAKE_WIN_WORTH);
    Steering steering = habits_steering(evidence->gradebook);
    if (steering.their_marks < -WARY_STEERING) {
        /* An agent with no stated depth may be a Monte Carlo search. */
        return evidence->intended_depth > 0 ? WARY_SEARCH : WARY_TREE;
    }
    if (evidence->gradebook->game_count < LEAST_STEERED_GAMES) {
        return "These games are too few to show why. Play 162.";
    }
    if (fmax(fabs(steering.own_marks), fabs(steering.own_threats)) < USUAL_DEVIATION &&
        fabs(steering.their_marks) < SURE_DEVIATION) {
        return "What is in the next board seems to make no difference to its "
               "move. " ONE_OF_4(MISTAKE_NEXT_BOARD, MISTAKE_DEPTH, MISTAKE_BEST_SCORE,
                                 MISTAKE_WINDOW);
    }
    return "It does look at the next board, but not as the opponent would. " ONE_OF_4(
        MISTAKE_MARKS, MISTAKE_SIGN, MISTAKE_WIN_TEST, MISTAKE_WINDOW);
}

static void remark_on_replies(Remarks *remarks, const Evidence *evidence) {
    char errors[REMARK_SUMMARY];
    remarks_add_fault(remarks, "replies", "does not see the opponent's reply", "It %s. %s",
                      tell_errors(&evidence->sight, 2, errors), advice_on_replies(evidence));
}

/* Stray marks make a search too chaotic to repeat. But they leave it half sighted and its
 * evaluation useless, where other bugs either blind it or leave the evaluation at work. */
static bool remark_on_strays(Remarks *remarks, const Evidence *evidence) {
    Tally losses = tally_moves(evidence, -2, 0);
    if (evidence->intended_depth < 2 || losses.times < LEAST_STRAYS ||
        losses.times < LEAST_STRAY_SHARE * losses.expected ||
        losses.times > MOST_STRAY_SHARE * losses.expected || !ignores_lines(evidence)) {
        return false;
    }
    char errors[REMARK_SUMMARY];
    remarks_add_fault(
        remarks, "undo", "seems to score other positions than the real ones",
        "It %s, though it sees other such losses, and it builds no lines. So it seems "
        "to score other positions than the real ones. " ONE_OF_2(MISTAKE_UNDO, MISTAKE_TABLE),
        tell_errors(&evidence->sight, 2, errors));
    return true;
}

/* A sampling search also errs at every distance, but hardly ever throws away a win at once. */
static bool is_at_fault(const Evidence *evidence, int length) {
    const Distance *at = evidence->sight.at;
    if (evidence->intended_depth > 0) {
        return length <= evidence->intended_depth;
    }
    bool sees_further = at[3].oversights + at[3].harmless == 0 && at[3].blind_oversights > 10;
    return length == 1 ? at[1].errors >= LEAST_ERRORS && 2 * at[1].errors > at[1].harmless
                       : length == 2 && sight_is_blind(&evidence->sight, 2) && sees_further;
}

/* The first distance at which it errs, or 0. Its sight may also end with lapses that the solver
 * excuses, if real errors just beyond show that it did not foresee as much. */
static int find_first_failing(const Sight *sight) {
    bool is_spotless = true;
    for (int length = 1; length <= TACTICS_HORIZON; length++) {
        bool ends_here = length > 2 && is_spotless && is_failing(sight, length) &&
                         sight_errors_within(sight, length + 2) > 0;
        if (sight->at[length].errors > 0 || ends_here) {
            return length;
        }
        is_spotless &= sight->at[length].oversights == 0;
    }
    return 0;
}

static void remark_on_depth(Remarks *remarks, const Evidence *evidence, int length) {
    const Distance *distance = &evidence->sight.at[length];
    char summary[REMARK_SUMMARY];
    snprintf(summary, sizeof summary, "sees %d moves ahead, not %d", length - 1,
             evidence->intended_depth);
    remarks_add_fault(
        remarks, "depth", summary,
        "It %s. It makes no nearer error, but often overlooks a %s %d moves away: %d "
        "error%s, and %d time%s at no cost. %s",
        summary, length % 2 == 1 ? "win" : "loss", length, distance->errors,
        plural(distance->errors), distance->harmless, plural(distance->harmless),
        length == evidence->intended_depth
            ? ONE_OF_4(MISTAKE_LATE_WIN_TEST, MISTAKE_DEPTH, MISTAKE_BEST_SCORE, MISTAKE_TABLE)
            : SHALLOW_MISTAKES);
}

bool remark_on_errors(Remarks *remarks, const Evidence *evidence) {
    const Sight *sight = &evidence->sight;
    int length = find_first_failing(sight);
    if (length == 0 || !is_at_fault(evidence, length)) {
        return false;
    }
    if (remark_on_strays(remarks, evidence)) {
        return true;
    }
    char errors[REMARK_SUMMARY];
    tell_errors(sight, length, errors);
    if (length <= 2 && is_failing(sight, 2)) {
        remark_on_replies(remarks, evidence);
    } else if (length == 1 && (is_failing(sight, 1) || sight->at[1].errors > sight->at[2].errors)) {
        remark_on_missed_wins(remarks, evidence);
    } else if (!is_failing(sight, length)) {
        remarks_add_fault(remarks, "erratic", "errs now and then within its depth",
                          "It errs now and then within its depth: it %s. A correct search never "
                          "does. If it has a time limit, first ask it again without one. " ONE_OF_4(
                              MISTAKE_TABLE, MISTAKE_BEST_SCORE, MISTAKE_WINDOW, MISTAKE_WIN_WORTH),
                          errors);
    } else {
        remark_on_depth(remarks, evidence, length);
    }
    return true;
}

bool remark_on_spoiled_lines(Remarks *remarks, const Evidence *evidence) {
    if (sight_errors_within(&evidence->sight, 2) > 0) {
        return false; /* A broken search spoils lines too. */
    }
    bool as_x = line_building(evidence, SIDE_X) < -SURE_DEVIATION;
    bool as_o = line_building(evidence, SIDE_O) < -SURE_DEVIATION;
    /* One side is named only if the other is shown to be free of it. */
    bool is_one_sided = line_building(evidence, as_x ? SIDE_O : SIDE_X) > 0;
    if (as_x || as_o) {
        remarks_add_fault(remarks, "sign", "prefers bad positions: a sign error",
                          "%s prefers moves that make and block fewer lines, far more often than "
                          "chance would. That points to a sign error in its evaluation. Check "
                          "from whose side a position is scored.",
                          !is_one_sided ? "It"
                          : as_x        ? "As X it"
                                        : "As O it");
    }
    return as_x || as_o;
}
