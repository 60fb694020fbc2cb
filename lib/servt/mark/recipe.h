/* The ways in which a person would build and run a source file, the most usual first.
 *
 * A submission's work is filed under its recipe's text (mark/candidate.h). So a change to the text
 * of a first way makes every stored marks folder play those submissions again. */
#ifndef SERVT_MARK_RECIPE_H
#define SERVT_MARK_RECIPE_H

#include "servt/mark/survey.h"

enum { RECIPE_BUILD_TEXT = 16384, RECIPE_COMMAND_TEXT = 2048 };

typedef struct {
    char folder[PATH_MAX];         /* that is copied, and in which it is built and run */
    char main[PATH_MAX];           /* the source's path in that copy, once it is built */
    const char *language;          /* "" if unknown */
    const char *tools;             /* the programs that it needs, between spaces */
    char build[RECIPE_BUILD_TEXT]; /* a shell script, or "" */
    char command[RECIPE_COMMAND_TEXT];
} Recipe;

/* Ways count from 0. False when there are no more. */
bool recipe_write(Recipe *recipe, const Survey *survey, const Source *source, int way);

#endif
