/* One program that may be the student's agent, built and run in one way, and what is known of it.
 *
 * Its work lies in OUT/work/LABEL/VERSION. The version is a digest of its files and commands, and
 * each file in there is named after the settings that it depends on. */
#ifndef SERVT_MARK_CANDIDATE_H
#define SERVT_MARK_CANDIDATE_H

#include "servt/mark/marking.h"
#include "servt/mark/recipe.h"
#include "servt/mark/snapshot.h"

/* How it behaved in its trial. */
typedef enum {
    MANNER_REAL,       /* It takes time to think, or plays better than chance. */
    MANNER_STARTER,    /* It answers at once and at random. */
    MANNER_FIRST_CELL, /* It answers at once, and always with the first free cell. */
    MANNER_BROKEN,     /* It made no move. */
    MANNER_SILENT,     /* It ended without an error and without connecting, as a module does. */
    MANNER_UNTRIED
} Manner;

typedef struct {
    const Source *source;   /* NULL if the teacher's command names none */
    const Source *makefile; /* or NULL. It is also the source, until make has named another. */
    Recipe recipe;

    Snapshot snapshot;
    char work[PATH_MAX]; /* "" if its files cannot be copied */
    char copy[PATH_MAX]; /* in `work`: where it is built and run */
    char *command;       /* under the teacher's wrapper: its work is filed by this */

    bool is_built;
    bool is_held;  /* by trouble that is not the student's (mark/status.h) */
    Status status; /* STATUS_OK once it is built, unless it is held */
    Error note;    /* the reason for that status */
    Manner manner;
} Candidate;

/* The caller sets the first three fields, and leaves the rest zero. `root` is the folder out of
 * which no link is followed. `like` may be an open candidate, whose reading of the same folder is
 * used again. */
void candidate_open(Candidate *candidate, const Marking *marking, const Submission *submission,
                    const char *root, const Candidate *like);

/* Reads its work again. A failure under a limit that has since been raised counts as not done. */
void candidate_load(Candidate *candidate, const Marking *marking);

void candidate_close(Candidate *candidate);

static inline bool candidate_plays(const Candidate *candidate) {
    return candidate->manner < MANNER_BROKEN;
}

/* What it needs before it can be judged. After that its copy may be removed, to save room. */
typedef enum { NEEDS_NOTHING, NEEDS_BUILD, NEEDS_PLAN, NEEDS_TRIAL } Need;
Need candidate_need(const Candidate *candidate);

/* Copies its files to `copy`, in place of an earlier copy. Its games stay. */
bool candidate_copy(const Candidate *candidate, Error *error);

/* Files in its work. The plan holds the commands by which make builds the agent. */
char *candidate_build_log(const Candidate *candidate, char path[PATH_MAX]);
char *candidate_plan(const Candidate *candidate, char path[PATH_MAX]);

/* The outcome of its build, or a hold at any step. */
bool candidate_save(const Candidate *candidate, Status status, const char *note, Error *error);

/* `note` is that of its forfeit, or "". */
bool candidate_save_manner(const Candidate *candidate, Manner manner, const char *note,
                           Error *error);

/* Sets up its match, as entrant 0, against one opponent. The match borrows all but its schedule,
 * which the caller frees. */
bool candidate_match(const Candidate *candidate, const Marking *marking, const char *name,
                     const Entrant *opponent, const Openings *openings, int rounds, Match *match,
                     Error *error);

#endif
