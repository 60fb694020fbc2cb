/* The submissions in what a teacher downloads: a folder or an archive, in which each student has a
 * folder, an archive, or files that are named as Moodle or Canvas names them. */
#ifndef SERVT_MARK_SUBMISSIONS_H
#define SERVT_MARK_SUBMISSIONS_H

#include "common/base/error.h"

#include <limits.h>
#include <stddef.h>

/* What the teacher says of a submission. Each may be NULL. */
typedef struct {
    char *place; /* a file or a folder within it */
    char *language;
    char *build;
    char *command;
} Override;

static inline bool override_gives_commands(const Override *override) {
    return override->build != NULL || override->command != NULL;
}

typedef struct {
    char *name; /* of its folder, or what the names of its files have in common */
    /* The same, unless that would not do for a file of ours or in an entrants file. It is unique,
     * and no other submission has a bearing on it. */
    char *label;
    char *title; /* the student's name, as far as the download gives it */
    char *id;    /* or "" */
    bool late;
    char *folder; /* real, and one of ours if its files lay loose */
    Override override;
} Submission;

typedef struct {
    char download[PATH_MAX]; /* the real path that was given */
    char staging[PATH_MAX];  /* our folder of what was unpacked or gathered from it */
    Submission *list;        /* in the order of their names */
    int count;
    bool has_ids, has_lateness; /* whether the download tells them */
} Submissions;

/* `download` is set. Works in a folder under `staging`, and unpacks under the wrapper `wrap`. Warns
 * of files that are nobody's. Call `submissions_free` whatever it returns. */
bool submissions_find(Submissions *submissions, const char *staging, const char *wrap,
                      Error *error);

/* NULL if none has that label. */
const Submission *submissions_labelled(const Submissions *submissions, const char *label);

void submissions_free(Submissions *submissions);

#endif
