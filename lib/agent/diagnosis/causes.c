#include "agent/diagnosis/causes.h"

#include "agent/diagnosis/advice.h"
#include "common/game/phrase.h"

#include <string.h>

static const char CUT_OFF[] = "cuts its search off too soon";
static const char CUT_OFF_SYMPTOM[] =
    "It acts as if its search tried only the first reply, and skipped the rest";
static const char CUT_OFF_ADVICE[] = ONE_OF_3(MISTAKE_WINDOW, MISTAKE_LOOP, MISTAKE_BOUND);

static const char ORDER_ADVICE[] = ONE_OF_4(
    MISTAKE_BEST_SCORE, MISTAKE_WINDOW,
    "When time runs out, it uses the result of a search that was not finished.", MISTAKE_UNDO);

static const struct {
    const char *kind;
    const char *summary; /* NULL if it depends on the details */
    const char *symptom; /* NULL if the summary says it */
    const char *advice;
} CAUSES[FLAW_COUNT] = {
    [FLAW_NONE] = {"depth", "plays like a search of one move",
                   "It plays like a search of one move, which never looks at the reply",
                   SHALLOW_MISTAKES},
    [FLAW_WIN_TEST] = {"win_test", "does not count the opponent's line as a loss",
                       "It plays like a search in which the opponent's three in a row is no loss",
                       ONE_OF_3(MISTAKE_WIN_TEST, MISTAKE_WIN_WORTH, MISTAKE_LATE_WIN_TEST)},
    [FLAW_LINE] = {"line", NULL, NULL, "Check its table of lines and its test for a win."},
    [FLAW_CELL] = {"cell", NULL, NULL,
                   "Check the bounds of its loops over cells, which run from 1 to 9."},
    [FLAW_BOARD] = {"board", NULL, NULL, "Check which boards its test for a win looks at."},
    [FLAW_PAST_WIN] = {"past_win", "searches on after a win",
                       "It lets the opponent win when it could itself complete a line just "
                       "afterwards, or passes over its own win when the opponent could. So its "
                       "search plays on after the game is over",
                       "Test for a win after every move of the search, by either side, not only at "
                       "its leaves, and stop there. If it has that test, check that it asks about "
                       "the side that has just moved, in the board just played in."},
    [FLAW_FULL_BOARD] = {"full_board", "takes any full board for a draw",
                         "It stops seeing wins and losses once any one board is full",
                         "A game is drawn only when the board that must be played in is full. "
                         "Check its test for a draw."},
    [FLAW_WIN_ELSEWHERE] = {"win_board", "tests the wrong board for a win",
                            "It notices three in a row only when the winning cell has the number "
                            "of its own board",
                            "Test the board in which the move was made, not the one that the move "
                            "leads to."},
    [FLAW_NEXT_BOARD] = {"next_board", "searches the wrong board for the reply", NULL,
                         "The next board is the number of the cell just played. Check which board "
                         "it passes down, at every level of its search."},
    [FLAW_SAME_BOARD] = {"same_board", "misjudges moves that keep play in the same board", NULL,
                         "Check that a move is on the board before the replies to it are tried."},
    [FLAW_HELPFUL] = {"sign", "expects the opponent to help it",
                      "It plays for wins that need the opponent to blunder, and ignores the "
                      "opponent's best reply",
                      HELPFUL_ADVICE},
    [FLAW_MARKS] = {"marks", "plays the wrong side's marks in its search", NULL,
                    "Check which mark is placed at each level, and that the sides take turns."},
    [FLAW_OPENING] = {"opening", NULL, NULL,
                      "Check how it reads second_move and third_move: the first mark is X's, and "
                      "the second is O's. Each must be stored, in the right board and cell."},
    [FLAW_COLOUR] = {"colour", NULL, NULL,
                     "Look for a sign or a mark that is right for one side only."},
    [FLAW_STAGE] = {"stage", NULL, NULL,
                    "Before that it sees, and after it no better than a blind player. Check what "
                    "changes with the number of moves or the time used, such as its depth."},
    [FLAW_TURN] =
        {"turn", "does not pass the turn in its search",
         "It plays like a search in which one side moves twice in a row",
         "Check that the side to move changes after every move, also after the first one, "
         "which is often made in another function."},
    [FLAW_NEGATION] =
        {"sign", "does not negate the reply's score",
         "It plays like a search that takes the opponent's score for its own",
         "Check that a score is negated, or min and max are swapped, exactly once for "
         "each move."},
    [FLAW_UNDO] = {"undo", "does not take back the moves that it tries",
                   "It plays like a search that leaves marks behind on its board", MISTAKE_UNDO},
    [FLAW_WIN_WORTH] = {"win_test", "gives a win the wrong score",
                        "It plays like a search in which a win scores less than a good position, "
                        "and a loss more than a bad one",
                        "Check the scores of a win and a loss. A win must be above anything that "
                        "its evaluation can return, and a loss below. Check too that it notices "
                        "both sides' wins."},
    [FLAW_FROM_ZERO] = {"best_score", "ignores moves that score below 0",
                        "When it is behind, it plays the first move that it tries",
                        "Check that its best score and alpha start below every real score, not at "
                        "0, and start there again for each deeper search."},
    [FLAW_LAST_ONLY] = {"best_score", "scores a position by its last move, not its best",
                        "It plays like a search that returns the score of the last move tried",
                        ONE_OF_2(MISTAKE_LOOP, MISTAKE_WINDOW)},
    [FLAW_WINDOW] = {"pruning", CUT_OFF, CUT_OFF_SYMPTOM, CUT_OFF_ADVICE},
    [FLAW_FIRST_ONLY] = {"pruning", CUT_OFF, CUT_OFF_SYMPTOM, CUT_OFF_ADVICE},
    [FLAW_LATER_MOVE] = {"pruning", "lets a bad move replace a better one",
                         "When it errs, it has already tried a better move, and a later one "
                         "replaces it",
                         ONE_OF_4(MISTAKE_BOUND, MISTAKE_UNDO, MISTAKE_TABLE, MISTAKE_LOOP)},
    [FLAW_EARLIER_MOVE] = {"order", "does not give its later moves a fair score",
                           "When it errs, the better move is one that it would try later",
                           ORDER_ADVICE},
    [FLAW_FIRST_MOVE] = {"order", "falls back on the first move that it tries",
                         "When it errs, it plays the first move that it tries, as if no other "
                         "had scored higher",
                         ORDER_ADVICE},
};

bool causes_are_alike(Flaw one, Flaw other) {
    return strcmp(CAUSES[one].kind, CAUSES[other].kind) == 0;
}

/* "line 3-5-7", or "cells 1, 2 and 9". */
static char *name_members(const Suspect *suspect, char text[PHRASE_TEXT]) {
    char *end = stpcpy(text, CAUSES[suspect->flaw].kind);
    end = stpcpy(end, grid_count(suspect->members) > 1 ? "s " : " ");
    for (unsigned left = suspect->members; left != 0; left &= left - 1) {
        char name[PHRASE_TEXT];
        int member = grid_first(left);
        phrase_cells(suspect->flaw == FLAW_LINE ? GRID_LINES[member] : 1U << member, name);
        int after = grid_count(left) - 1;
        end = stpcpy(stpcpy(end, name), after > 1 ? ", " : after == 1 ? " and " : "");
    }
    return text;
}

static void summarise(const Suspect *suspect, char text[REMARK_SUMMARY]) {
    size_t size = REMARK_SUMMARY;
    const char *whose = suspect->plies == PLIES_OWN        ? "its own "
                        : suspect->plies == PLIES_OPPONENT ? "the opponent's "
                                                           : "";
    char members[PHRASE_TEXT];
    char cells[PHRASE_TEXT];
    name_members(suspect, members);
    phrase_cells((unsigned)suspect->detail, cells);
    char side = side_letter((Side)(suspect->detail != 0));
    if (CAUSES[suspect->flaw].summary != NULL) {
        snprintf(text, size, "%s", CAUSES[suspect->flaw].summary);
    } else if (suspect->flaw == FLAW_LINE && suspect->detail == 0) {
        snprintf(text, size, "does not see %s%s", *whose != '\0' ? whose : "the ", members);
    } else if (suspect->flaw == FLAW_LINE) {
        snprintf(text, size, "takes %s for %s%s", cells, suspect->members != 0 ? "the " : "a line",
                 suspect->members != 0 ? members : "");
    } else if (suspect->flaw == FLAW_CELL && (suspect->plies & PLIES_ROOT)) {
        snprintf(text, size, "never chooses %s", members);
    } else if (suspect->flaw == FLAW_CELL) {
        snprintf(text, size, "overlooks %smoves to %s in its search", whose, members);
    } else if (suspect->flaw == FLAW_BOARD) {
        snprintf(text, size, "overlooks %swins in %s", whose, members);
    } else if (suspect->flaw == FLAW_OPENING) {
        snprintf(text, size, "records an opening mark wrongly as %c", side);
    } else if (suspect->flaw == FLAW_COLOUR) {
        snprintf(text, size, "errs only as %c", side);
    } else {
        snprintf(text, size, "stops looking ahead at about move %d", suspect->detail);
    }
}

void remark_on_cause(Remarks *remarks, const Culprit *culprit, int explained, int errors) {
    const Suspect *suspect = &culprit->suspect;
    char summary[REMARK_SUMMARY];
    summarise(suspect, summary);
    char share[PHRASE_TEXT] = "its one error";
    if (explained < errors) {
        snprintf(share, sizeof share, "%d of its %d errors", explained, errors);
    } else if (errors > 1) {
        snprintf(share, sizeof share, "all of its %d errors", errors);
    }
    const char *symptom = CAUSES[suspect->flaw].symptom;
    bool is_false_line = suspect->flaw == FLAW_LINE && suspect->detail != 0;
    remarks_add_fault(remarks, is_false_line ? "false_line" : CAUSES[suspect->flaw].kind, summary,
                      "%s%s. That explains %s within %d move%s. %s", symptom != NULL ? "" : "It ",
                      symptom != NULL ? symptom : summary, share, culprit->reach,
                      plural(culprit->reach), CAUSES[suspect->flaw].advice);
}
