/* Says how far an entrant sees, whether that is a fault, and in which stage its games turn. */
#include "agent/analysis/explanation.h"
#include "agent/diagnosis/remarks.h"

/* It usually sees a distance at which it fails at most this share as often as habit alone would. A
 * good evaluation finds most long wins unseen, so those need a smaller share. */
static const double SEEING_SHARE = 0.25;
static const double SEEING_SHARE_OF_LONG_WINS = 0.05;
/* So many errors by habit, and none made, show that it sees: chance gives that once in 150. */
static const double TELLING_ERRORS = 5;

enum { MIDDLE_GAME = 15, ENDGAME = 30 }; /* their first moves */
enum { LEAST_DEFEATS = 4, LEAST_FOR_PATTERN = 5 };

static bool is_rare(const Failures *failures, double share) {
    return failures->failures <= share * failures->expected;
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
    int written = count == 1 ? snprintf(text, EXPLANATION_PHRASE, "once")
                             : snprintf(text, EXPLANATION_PHRASE, "%d times", count);
    snprintf(text + written, EXPLANATION_PHRASE - written, " it %s %d move%s away",
             length % 2 == 1 ? "missed a win" : "walked into a loss", length, plural(length));
    return text;
}

static void remark_on_erratic(Diagnosis *diagnosis, const char *failures, int count) {
    diagnosis_remark(
        diagnosis, "erratic", "errs now and then within its depth",
        "It errs now and then within its depth: %s, though it usually sees that far. %s Suspect "
        "bad pruning, a stale table entry, a move that is not undone, or a random move.",
        failures,
        count < LEAST_FOR_PATTERN ? "That is too seldom to show a pattern, which more games might."
                                  : "No pattern explains it.");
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
        diagnosis_remark(diagnosis, NULL, NULL, "Also, %s, perhaps for the same reason.", failures);
    } else if (is_rare(errors, SEEING_SHARE)) {
        remark_on_erratic(diagnosis, failures, errors->failures);
    } else if (length == 1) {
        diagnosis_remark(
            diagnosis, "wins", "misses wins in one move",
            "It misses wins in one move: %d of %d%s. Check its test for a win, its pruning, and "
            "that its copy of the board follows the game.",
            errors->failures, errors->chances,
            is_rare(&rest[2].errors, SEEING_SHARE) ? ", though it mostly sees the opponent's"
                                                   : ", and the opponent's too");
    } else {
        bool meant_to_see = intended_depth > 0 || usually_sees(rest, 3);
        diagnosis_remark(
            diagnosis, meant_to_see ? "replies" : NULL, "does not see the opponent's reply",
            "It does not see the opponent's reply: it let the opponent win at once in %d of %d "
            "chances. "
            "Unless it is meant to search one move only, look for a sign error, a wrong mark or "
            "board, or bad pruning at the opponent's turn in its search.",
            errors->failures, diagnosis->distances[2].chances);
    }
    return true;
}

/* A lapse that only the solver excuses may have been foreseen, by an agent that looks beyond the
 * horizon. In one that prefers near wins and errs well inside the horizon, it was luck. */
static int count_oversights(const Record records[], int length) {
    bool hurries = records[1].lapses.failures + records[2].lapses.failures == 0;
    bool shallow = false;
    for (int near = 1; near <= TACTICS_HORIZON - 2; near++) {
        shallow |= records[near].errors.failures > 0;
    }
    return hurries && shallow ? records[length].grave : records[length].errors.failures;
}

/* Where its sight ends, leaving out what the clusters explain. */
static void remark_on_depth(Diagnosis *diagnosis, const Record rest[], int intended_depth) {
    for (int length = 3; length <= TACTICS_HORIZON; length++) {

        bool held_to_it = length <= intended_depth && intended_depth <= TACTICS_HORIZON;
        int count = held_to_it ? rest[length].grave : count_oversights(rest, length);
        char failures[EXPLANATION_PHRASE];
        char summary[DIAGNOSIS_SUMMARY];
        tell_failures(count, length, failures);
        snprintf(summary, sizeof summary, "sees %d moves ahead, not %d", length - 1,
                 intended_depth);
        if (count == 0) {
            continue;
        }
        if (length <= intended_depth && usually_sees(rest, length)) {
            remark_on_erratic(diagnosis, failures, count);
        } else if (length <= intended_depth) {
            diagnosis_remark(diagnosis, "depth", summary,
                             "It %s: %s. Check how depth is counted%s.", summary, failures,
                             length == intended_depth ? ", which seems off by one"
                                                      : ", and its pruning");
        } else if (diagnosis->health == HEALTH_FAULTY) {
            diagnosis_remark(diagnosis, NULL, NULL,
                             "Apart from that, it made no error within %d moves.", length - 1);
        } else if (usually_sees(rest, length)) {
            diagnosis_remark(
                diagnosis, NULL, NULL,
                "It usually sees further, yet %s. That is normal if its depth varies. If it "
                "always searches %d moves or more, suspect bad pruning or a stale table entry.",
                failures, length);
        } else if (intended_depth == 0) {
            diagnosis_remark(diagnosis, NULL, NULL,
                             "Its sight ends there: %s%s. If it is meant to search %d moves or "
                             "more, check how depth is counted.",
                             failures,
                             count > rest[length].errors.failures ? ", not always at a cost" : "",
                             length);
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
        diagnosis_remark(
            diagnosis, NULL, NULL,
            "But these games test it well only to depth %d, as they gave it few chances further "
            "away. Play it against a stronger opponent, such as alphabeta:%d, to learn more.",
            tested, tested < 4 ? 4 : 6);
    } else if (prompt >= 2 && prompt < diagnosis->clean_depth &&
               diagnosis->clean_depth < TACTICS_HORIZON && !usually_sees(all, prompt + 1)) {
        const Failures *lapses = &all[prompt + 1].lapses;
        diagnosis_remark(
            diagnosis, NULL, NULL,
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
        diagnosis_remark(
            diagnosis, NULL, NULL,
            "These games are too few to tell: it made no error within %d move%s, but had only "
            "%d chance%s to. A match with --openings all is enough.",
            depth, plural(depth), chances, plural(chances));
        return;
    }
    diagnosis->health = HEALTH_SOUND;
    int written = snprintf(diagnosis->summary, size, "sound to depth %d", depth);
    if (diagnosis->tested_depth < depth) {
        snprintf(diagnosis->summary + written, size - written, ", well tested to %d",
                 diagnosis->tested_depth);
    }
    diagnosis_remark(
        diagnosis, NULL, NULL,
        "It is sound to depth %d%s: in %d chances it missed no forced win and walked into no "
        "forced loss within %d move%s, counting both sides. No pattern stands out.",
        depth, depth == TACTICS_HORIZON ? ", as far as this check looks" : "", chances, depth,
        plural(depth));
    remark_on_doubts(diagnosis, all);
}

void measure_depth(Diagnosis *diagnosis, const Clusters *clusters) {
    const Record *all = clusters->all;
    int clean = 0;
    while (clean < TACTICS_HORIZON && count_oversights(all, clean + 1) == 0) {
        clean++;
    }
    /* An agent that never gets to win can still show that it sees, by the losses that it avoids. */
    int tested = 0;
    for (int length = 1; length <= clean && length <= tested + 2; length++) {
        tested = all[length].errors.expected >= TELLING_ERRORS ? length : tested;
    }
    diagnosis->clean_depth = clean;
    diagnosis->tested_depth = tested;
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
    if (defeats < LEAST_DEFEATS) {
        diagnosis_remark(diagnosis, NULL, NULL,
                         "It lost too few games to tell in which stage they turn.");
        return;
    }
    diagnosis_remark(
        diagnosis, NULL, NULL,
        "Its games turn in the %s: in its %d defeats it was proven lost from about move %d "
        "(mostly %d to %d). More depth or a better evaluation there would gain most.",
        median >= ENDGAME       ? "endgame"
        : median >= MIDDLE_GAME ? "middle game"
                                : "opening",
        defeats, median, quartile(by_move, defeats, 1), quartile(by_move, defeats, 3));
}

void remark_on_sight(Diagnosis *diagnosis, const Clusters *clusters, bool broken,
                     int intended_depth) {
    if (!broken && !remark_on_blunders(diagnosis, clusters, intended_depth)) {
        remark_on_depth(diagnosis, clusters->rest, intended_depth);
    }
    if (diagnosis->health != HEALTH_FAULTY && diagnosis->clean_depth == 1 && intended_depth == 0) {
        /* Only its author knows whether that is a fault. */
        snprintf(diagnosis->summary, sizeof diagnosis->summary, "sees only 1 move ahead");
    } else if (diagnosis->health != HEALTH_FAULTY) {
        /* What was said of its depth belongs after the verdict, unless that casts doubt on it. */
        int earlier = diagnosis->remark_count;
        Remark on_depth = diagnosis->remarks[0];
        diagnosis->remark_count = 0;
        remark_on_health(diagnosis, clusters->all);
        if (earlier > 0 && diagnosis->remark_count == 1) {
            diagnosis->remarks[diagnosis->remark_count++] = on_depth;
        }
    }
    remark_on_stage(diagnosis);
}
