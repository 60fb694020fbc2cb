/* How Moodle, Canvas, GitHub Classroom and UNSW's `give` name what they hand to a teacher. */
#ifndef SERVT_MARK_NAMING_H
#define SERVT_MARK_NAMING_H

#include <limits.h>
#include <stdbool.h>

/* Whose an entry of the class's folder is. */
typedef struct {
    char name[NAME_MAX + 1]; /* the same for all of one student's entries */
    char title[NAME_MAX + 1];
    char id[NAME_MAX + 1]; /* or "" */
    bool tells_lateness, late;
    bool is_text; /* It was typed into Moodle, and holds no files. */
    /* For a file: its name as it was uploaded, and as the student probably had it. */
    char uploaded[NAME_MAX + 1], original[NAME_MAX + 1];
} Owner;

/* `parent` is the name of the class's folder. */
Owner naming_read_folder(const char *parent, const char *name);

/* False if it is no student's. */
bool naming_read_file(const char *name, Owner *owner);

#endif
