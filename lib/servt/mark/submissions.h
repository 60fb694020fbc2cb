/* The submissions in a folder, and the teacher's overrides for odd ones. */
#ifndef SERVT_MARK_SUBMISSIONS_H
#define SERVT_MARK_SUBMISSIONS_H

#include "servt/mark/recipe.h"

typedef struct {
    char *name; /* of its folder */
    /* The same, unless that would not do for a file of ours or in an entrants file. It is unique,
     * and no other submission has a bearing on it. */
    char *label;
    char id[NAME_MAX + 1]; /* as the download gives it, or "" */
    bool late;
    Override override;
} Submission;

typedef struct {
    char folder[PATH_MAX]; /* the real path */
    Submission *list;      /* in the order of their names */
    int count;
    bool has_ids, has_lateness; /* whether the download tells them */
} Submissions;

/* Warns of files that lie beside the submissions. Call `submissions_free` whatever it returns. */
bool submissions_find(Submissions *submissions, const char *folder, Error *error);

/* Each line is `[NAME]` or `[NAME/FOLDER]`, then nothing, a language, the agent's command, or
 * `build:` and a command. */
bool submissions_read_overrides(Submissions *submissions, const char *path, Error *error);

void submissions_free(Submissions *submissions);

#endif
