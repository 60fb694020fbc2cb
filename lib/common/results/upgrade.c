#include "common/results/upgrade.h"

#include "common/base/wholefile.h"
#include "common/results/row.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Where the copy is in a record, which quotes may carry over several lines. */
typedef struct {
    int column;
    size_t length; /* of the field so far */
    char field[16];
    bool quoted, comment, header;
} Place;

static void write_added_columns(FILE *out, bool header) {
    for (Column column = COLUMN_FIRST_ADDED; column < COLUMN_VERSION; column++) {
        fprintf(out, "%s,", header ? COLUMN_NAMES[column] : "");
    }
}

static void end_field(Place *place, FILE *out) {
    place->field[place->length] = '\0';
    place->header |= place->column == COLUMN_CAUSE && strcasestr(place->field, "cause") != NULL;
    place->length = 0;
    if (++place->column == COLUMN_FIRST_ADDED) {
        write_added_columns(out, place->header);
    }
}

/* A row that is commented out is widened too, so that it can be brought back. */
static void copy_widened(FILE *in, FILE *out) {
    Place place = {0};
    for (int byte; (byte = getc(in)) != EOF;) {
        putc(byte, out);
        bool opens = place.length == 0;
        place.comment |= byte == '#' && opens && place.column == 0;
        if ((byte == '\n' || byte == '\r') && (!place.quoted || place.comment)) {
            place = (Place){0};
        } else if (byte == ',' && !place.quoted) {
            end_field(&place, out);
        } else if (place.length + 1 < sizeof place.field) {
            place.field[place.length++] = (char)byte;
        }
        place.quoted ^= byte == '"' && place.field[0] == '"';
    }
}

/* Elsewhere the new file would be written over the one being read. */
static bool check_replaceable(const char *path, Error *error) {
    char real[PATH_MAX];
    return (realpath(path, real) != NULL && access(dirname(real), W_OK) == 0) ||
           error_set(error, "cannot add columns to %s: its folder cannot be written to", path);
}

bool results_upgrade(const char *path, Error *error) {
    if (!check_replaceable(path, error)) {
        return false;
    }
    FILE *in = fopen(path, "re");
    if (in == NULL) {
        return error_set(error, "cannot read %s: %s", path, strerror(errno));
    }
    WholeFile file;
    bool good = wholefile_open(&file, path, error);
    if (good) {
        copy_widened(in, file.stream);
        good = wholefile_commit(&file, error);
    }
    fclose(in);
    return good;
}
