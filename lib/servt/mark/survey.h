/* Looks through a submission, and the archives in it that have been unpacked, for its sources. */
#ifndef SERVT_MARK_SURVEY_H
#define SERVT_MARK_SURVEY_H

#include "servt/mark/archive.h"
#include "servt/mark/source.h"

enum { SURVEY_MAX_TREES = 17 };

/* The submission's own folder, or that of an archive. */
typedef struct {
    char *root;   /* real */
    char *prefix; /* what goes before the paths under it, to show them */
} Tree;

typedef struct {
    Source *sources;
    int count;
    Tree trees[SURVEY_MAX_TREES];
    int tree_count;

    Error some_files; /* the names of the first few, or "" */
    Status trouble;   /* STATUS_OK, or why some part of it could not be looked through... */
    Error reason;     /* ...in words */
    bool is_waiting;  /* for `archive` to be unpacked */
    Archive archive;

    /* Private. */
    int capacity, files;
    long entries;
} Survey;

/* `root` is the submission's real path, and `work` the folder under which its archives are
 * unpacked, to `max_bytes` in all. */
void survey_take(Survey *survey, const char *root, const char *work, int64_t max_bytes);

/* The folder at a path within the submission, where "" is the top. Returns its tree, or NULL. */
const Tree *survey_find_folder(const Survey *survey, const char *shown, char folder[PATH_MAX]);

/* Whether two files start the same program: apart from comments they are the same, and so are the
 * files of that language which lie in the same places beside both. */
bool survey_is_same_program(const Survey *survey, const Source *one, const Source *other);

void survey_free(Survey *survey);

#endif
