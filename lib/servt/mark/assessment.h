/* What is known of one submission. It is read from the output folder, which is the only record: so
 * a run can be killed at any time, and several can share the folder.
 *
 * The work on a submission lies in OUT/work/LABEL/VERSION. The version is a digest of its files and
 * commands, and each file in there is named after the settings that it depends on. */
#ifndef SERVT_MARK_ASSESSMENT_H
#define SERVT_MARK_ASSESSMENT_H

#include "servt/check/check.h"
#include "servt/mark/marking.h"
#include "servt/mark/snapshot.h"
#include "servt/stats/tally.h"

typedef enum {
    STATUS_OK,
    STATUS_ALL_FORFEITED,
    STATUS_BUILD_FAILED,
    STATUS_NOT_RECOGNISED,
    STATUS_AMBIGUOUS,
    STATUS_TOO_LARGE,
    STATUS_BAD_ARCHIVE,
    STATUS_UNREADABLE, /* This and the rest are no fault of the student's. */
    STATUS_MISSING_TOOL,
    STATUS_BAD_OVERRIDE,
    STATUS_UNFINISHED,
    STATUS_COUNT
} Status;

/* In the note of a forfeit, what comes before the end of the agent's stderr. */
#define ASSESSMENT_STDERR_MARK "; stderr: "

/* As marks.csv has it. */
const char *status_name(Status status);

static inline bool status_is_final(Status status) {
    return status < STATUS_UNREADABLE;
}

typedef struct {
    const Marking *marking;
    const Submission *submission;
    Status status;
    Error note; /* the reason for a status, or "" */

    char title[4 * NAME_MAX + 1]; /* its name, as one line of UTF-8 */
    char root[PATH_MAX];          /* the submission's real path */
    char program[PATH_MAX];       /* the main source file's path within the submission, or "" */
    char source[PATH_MAX];        /* that file in `copy`, as a path from the output folder, or "" */
    Error passed_over;            /* the other programs, as in "src/agent.c (a starter)", or "" */
    bool is_starter;              /* What was marked answers at once and at random. */
    Recipe recipe;
    Snapshot snapshot;
    char work[PATH_MAX]; /* "" if it cannot be built at all */
    char copy[PATH_MAX]; /* in `work`: where it is built and run */
    char *command;       /* under the wrapper */
    char player[RESULTS_MAX_NAME + 1];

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

/* Copies the submission to `copy`, in place of all earlier work on this version. */
bool assessment_copy(const Assessment *assessment, Error *error);

char *assessment_build_log(const Assessment *assessment, char path[PATH_MAX]);
bool assessment_save_build(const Assessment *assessment, Status status, const char *note,
                           Error *error);
bool assessment_save_findings(const Assessment *assessment, const Findings *findings, Error *error);

/* Its match against one opponent, in which it is entrant 0, and that match's results file. The
 * match borrows all but its schedule, which the caller frees. */
bool assessment_match(const Assessment *assessment, int opponent, Match *match, char path[PATH_MAX],
                      Error *error);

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

/* The note, with the forfeits and the files left out, for the teacher's tables. */
void assessment_describe(const Assessment *assessment, Error *description);

#endif
