/* Recognises a submission: where its program is, and how to build and run it. */
#ifndef SERVT_MARK_RECIPE_H
#define SERVT_MARK_RECIPE_H

#include "common/base/error.h"

#include <limits.h>

enum { RECIPE_BUILD_TEXT = 16384, RECIPE_COMMAND_TEXT = 2048 };

/* What the teacher says of a submission. Each may be NULL. */
typedef struct {
    char *folder; /* under the submission, with a leading slash */
    char *language;
    char *build;
    char *command;
} Override;

typedef struct {
    char folder[PATH_MAX];         /* that holds the program */
    const char *language;          /* "" if unknown */
    const char *tools;             /* the programs that it needs, between spaces */
    bool needs_numpy;              /* as the course's starter does, so the machine must have it */
    char build[RECIPE_BUILD_TEXT]; /* a shell script, or "" */
    char command[RECIPE_COMMAND_TEXT];
} Recipe;

typedef enum { RECIPE_FOUND, RECIPE_NONE, RECIPE_SEVERAL, RECIPE_UNREADABLE } RecipeStatus;

/* `root` is the submission's real path. Unless a recipe is found, `reason` says why. */
RecipeStatus recipe_find(Recipe *recipe, const char *root, const Override *override, Error *reason);

bool recipe_is_language(const char *word);

#endif
