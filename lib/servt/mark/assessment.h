/* What is known of one submission. It is read from the output folder, which is the only record: so
 * a run can be killed at any time, and several can share the folder. */
#ifndef SERVT_MARK_ASSESSMENT_H
#define SERVT_MARK_ASSESSMENT_H

#include "servt/check/check.h"
#include "servt/mark/choice.h"
#include "servt/stats/tally.h"

typedef struct {
    const Marking *marking;
    const Submission *submission;
    Status status;
    Error note; /* the reason for a status, or "" */

    char title[4 * NAME_MAX + 1]; /* the student's name, as one line of UTF-8 */
    char player[RESULTS_MAX_NAME + 1];
    const char *root; /* the submission's real path */
    Lineup lineup;
    Choice choice;

    /* Of the program that is marked. Each is empty until one is chosen. */
    char program[PATH_MAX]; /* the main source file's path within the submission */
    char source[PATH_MAX];  /* that file in `copy`, as a path from the output folder */
    Error passed_over;      /* the other programs, as in "src/agent.c (a starter)" */
    bool is_starter;        /* It answers at once and at random. */
    Recipe recipe;
    const char *work, *copy; /* as in a Candidate */
    char *command;           /* under every wrapper, as for an entrants file */

    bool built, checked;
    Findings findings;
    Tally tally;
    long games[MARKING_MAX_OPPONENTS];
    uint64_t games_digest;
    char forfeit_notes[CAUSE_COUNT][RECORD_NOTE_TEXT]; /* of the first of each cause */
} Assessment;

/* Whatever is wrong becomes the status. */
void assessment_open(Assessment *assessment, const Marking *marking, const Submission *submission);

/* Reads the work again, after some was done. */
void assessment_refresh(Assessment *assessment);

void assessment_close(Assessment *assessment);

char *assessment_build_log(const Assessment *assessment, char path[PATH_MAX]);
bool assessment_save_findings(const Assessment *assessment, const Findings *findings, Error *error);

/* Its match against one opponent, in which it is entrant 0, and that match's results file. The
 * match borrows all but its schedule, which the caller frees. */
bool assessment_match(const Assessment *assessment, int opponent, Match *match, char path[PATH_MAX],
                      Error *error);

/* Whether a match's results file holds games that must be played again: against another version of
 * the opponent, or lost for a reason that no longer holds. None of its games then counts. */
typedef enum { OUTDATED_NOT, OUTDATED_OPPONENT, OUTDATED_FORFEIT } Outdated;
Outdated assessment_games_are_outdated(const Assessment *assessment, int opponent,
                                       const char *path);

/* Goes through the games, numbered on from one opponent to the next. */
typedef bool GameVisitor(void *context, int opponent, const ResultRow *row, Error *error);
bool assessment_read_games(const Assessment *assessment, GameVisitor *visit, void *context,
                           Error *error);

/* Its totals, which count only when it has played every game; NULL until then. */
const PlayerTally *assessment_totals(const Assessment *assessment);

/* Its scores against an opponent as X, as O and in all. Zero until it has played every game. */
enum { BOTH_SIDES = 2 };
Score assessment_score(const Assessment *assessment, int opponent, int side);

/* The same against all of them. */
Score assessment_total_score(const Assessment *assessment, int side);

long assessment_forfeits(const Assessment *assessment);

/* The note, with the forfeits and what was passed over, for the teacher's tables. */
void assessment_describe(const Assessment *assessment, Error *description);

#endif
