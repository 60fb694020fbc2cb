/* Who plays in a match: names, commands and working folders. */
#ifndef SERVT_MATCH_ENTRANTS_H
#define SERVT_MATCH_ENTRANTS_H

#include "servt/process/program.h"

#include <stdio.h>

enum { ENTRANTS_MAX = 1000, ENTRANTS_MAX_LINE = 16384 };

typedef struct {
    char *name;    /* unique, and as a results file holds it */
    char *command; /* or a reference player */
    char *folder;  /* to run in, or NULL */
    /* The end of `folder`, or "": the part that the entrants file holds, which is the same on
     * every machine. */
    const char *folder_as_written;
    const char *wrap; /* as in a Launch, and no part of the match's fingerprint */
    char *scratch;    /* likewise */
    Program *program; /* NULL unless its versions are to be kept apart */
} Entrant;

/* Zeroed, it is empty. */
typedef struct {
    int count;
    Entrant list[ENTRANTS_MAX];
} Entrants;

/* Whether the text starts with `NAME=`: whether its first word holds an equals sign. A name
 * that holds a space or an equals sign itself stands in double quotes. */
bool entrant_has_name(const char *text);

/* Writes a line of an entrants file. The name holds no double quote, and the folder no `]`. */
void entrant_write(FILE *out, const char *folder, bool is_copied, const char *name,
                   const char *command);

/* Adds `COMMAND` or `NAME=COMMAND`. Without a name it is called by its command, with a number
 * after it if that is taken. */
bool entrants_add(Entrants *entrants, const char *text, Error *error);

/* Adds the lines of a file, each as above after an optional `[FOLDER]`. A folder is relative to
 * the file, and lends its last part to an entrant without a name. After `[fresh copy of FOLDER]`,
 * each game has a fresh copy, which is made beside the folder. */
bool entrants_read(Entrants *entrants, const char *path, Error *error);

void entrants_free(Entrants *entrants);

#endif
