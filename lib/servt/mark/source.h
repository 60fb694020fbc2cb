/* What the text of one source file says of it. This only lists the files that are worth a try:
 * building and playing them decides (mark/trial.h). */
#ifndef SERVT_MARK_SOURCE_H
#define SERVT_MARK_SOURCE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    LANGUAGE_MAKE,
    LANGUAGE_C,
    LANGUAGE_CPP,
    LANGUAGE_JAVA,
    LANGUAGE_PYTHON,
    LANGUAGE_PROLOG,
    LANGUAGE_COUNT
} Language;

/* As marks.csv and the overrides have it. */
const char *language_name(Language language);

/* In any letter case. LANGUAGE_COUNT if it is none. */
Language language_named(const char *word);

static inline bool language_is_native(Language language) {
    return language <= LANGUAGE_CPP;
}

typedef enum {
    ROLE_AGENT,  /* It has the agent's name, or speaks the protocol, and can be started. */
    ROLE_SCRIPT, /* It can perhaps be started, but shows no sign of being an agent. */
    ROLE_SAMPLE, /* the course's randt.c, in which a student may have written their agent */
    ROLE_PART,   /* It is only a part of some program. */
    ROLE_HEADER,
    ROLE_COURSE /* the course's servt.c or lookt.c */
} Role;

typedef struct {
    char *path;       /* real, and perhaps in an unpacked archive */
    const char *root; /* the folder of that archive, or else of the submission */
    char *shown;      /* its path within the submission */
    Language language;
    Role role;
    bool has_main;
    bool speaks;      /* of sockets, or of the protocol's messages */
    uint64_t code;    /* a digest of all but its comments and blank lines */
    size_t code_size; /* the bytes in that digest */
} Source;

/* False if that is no name of a source file. */
bool source_has_name(const char *name);

/* Fills in the fields after `shown`. False if it is of no use, as is a Makefile for a report. */
bool source_examine(Source *source);

/* The last part of its path. */
const char *source_name(const Source *source);

/* Returns `folder`. */
char *source_folder(const Source *source, char folder[PATH_MAX]);

/* How many folders down it is shown. */
int source_depth(const Source *source);

/* Whether two lie in the same folder. */
bool source_is_neighbour(const Source *one, const Source *other);

/* Whether it is called agent.c, Agent.java or the like, as the course asks. */
bool source_is_called_agent(const Source *source);

/* Whether it imports its neighbour, or calls that one's `main`. */
bool source_imports(const Source *source, const Source *other);

/* Whether it only starts its neighbour: it imports that, and does not speak itself. */
bool source_launches(const Source *source, const Source *other);

typedef struct {
    char class[NAME_MAX + 1];
    char package[NAME_MAX + 1]; /* or "" */
} JavaNames;

JavaNames source_java_names(const Source *source);

/* By its `#!` line, in which plain `python` has meant both. */
typedef enum { PYTHON_3, PYTHON_2, PYTHON_EITHER } PythonVersion;
PythonVersion source_python_version(const Source *source);

#endif
