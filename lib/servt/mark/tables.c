#include "servt/mark/tables.h"

#include "common/base/wholefile.h"
#include "servt/mark/folder.h"
#include "servt/mark/index_page.h"
#include "servt/mark/spreadsheet.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

typedef enum { TABLE_MARKS, TABLE_COMMA_MARKS, TABLE_INDEX, TABLE_ENTRANTS, TABLE_COUNT } Table;

static const struct {
    const char *stem, *ending;
} NAMES[TABLE_COUNT] = {
    {"marks", ".csv"}, {"marks-decimal-comma", ".csv"}, {"index", ".html"}, {"entrants", ".txt"}};

enum { DIGEST_TEXT = 20 };

static char *table_path(const char *out, Table table, char path[PATH_MAX]) {
    return path_format(path, "%s/%s%s", out, NAMES[table].stem, NAMES[table].ending);
}

bool tables_check_folder(const char *out, Error *error) {
    for (Table table = 0; table < TABLE_COUNT; table++) {
        char path[PATH_MAX];
        char work[PATH_MAX];
        if (path_exists(table_path(out, table, path)) &&
            !path_exists(path_format(work, "%s/work", out))) {
            return error_set(error,
                             "%s would be replaced, and there is no %s to go on from; give "
                             "another --out folder",
                             path, work);
        }
    }
    return true;
}

/* False if there is no such file. */
static bool digest_file(const char *path, char digest[DIGEST_TEXT]) {
    uint64_t key = 0;
    bool read = path_digest(path, &key, NULL);
    snprintf(digest, DIGEST_TEXT, "%016" PRIx64, key);
    return read;
}

static bool set_aside(const char *out, Table table, const char *path, Error *error) {
    char kept[PATH_MAX];
    int number = 1;
    do {
        path_format(kept, "%s/%s-edited-%d%s", out, NAMES[table].stem, number++,
                    NAMES[table].ending);
    } while (path_exists(kept));
    if (rename(path, kept) != 0) {
        return error_set(error, "cannot write %s: %s", kept, strerror(errno));
    }
    error_warn("%s was edited, so that version is kept as %s", path, kept);
    return true;
}

/* A digest of each file as we left it tells whether somebody has added their formulas since. */
static bool replace_table(const char *out, Table table, WholeFile *file, const char *path,
                          Error *error) {
    char record[PATH_MAX];
    char ours[DIGEST_TEXT];
    char digest[DIGEST_TEXT];
    path_read_start(path_format(record, "%s/work/.%s-digest", out, NAMES[table].stem), ours,
                    sizeof ours);
    if (digest_file(path, digest) && strcmp(digest, ours) != 0 &&
        !set_aside(out, table, path, error)) {
        wholefile_discard(file);
        return false;
    }
    return wholefile_commit(file, error) &&
           (!digest_file(path, digest) || path_write(record, digest, error));
}

static void write_rows(const Marking *marking, WholeFile files[TABLE_COUNT],
                       AssessmentVisitor *visit, void *context) {
    FILE *entrants = files[TABLE_ENTRANTS].stream;
    fputs("# The submissions that play, for: servt match --entrants FILE\n", entrants);
    Spreadsheet marks = {.out = files[TABLE_MARKS].stream};
    Spreadsheet comma_marks = {.out = files[TABLE_COMMA_MARKS].stream, .decimal_comma = true};
    spreadsheet_write_header(&marks, marking);
    spreadsheet_write_header(&comma_marks, marking);
    IndexPage index = {.out = files[TABLE_INDEX].stream, .marking = marking};
    index_page_begin(&index);
    for (int i = 0; i < marking->submissions.count; i++) {
        Assessment assessment;
        assessment_open(&assessment, marking, &marking->submissions.list[i]);
        TableRow row;
        table_row_fill(&row, &assessment);
        spreadsheet_write_row(&marks, &row);
        spreadsheet_write_row(&comma_marks, &row);
        index_page_add(&index, &row);
        if (assessment.status == STATUS_OK) {
            entrant_write(entrants, assessment.copy + strlen(marking->out) + 1,
                          assessment.submission->label, assessment.command);
        }
        visit(context, i, &assessment);
        assessment_close(&assessment);
    }
    index_page_end(&index);
}

bool tables_write(const Marking *marking, AssessmentVisitor *visit, void *context, Error *error) {
    char paths[TABLE_COUNT][PATH_MAX];
    int lock = folder_lock(path_format(paths[0], "%s/work", marking->out), true, error);
    if (lock < 0) {
        return false;
    }
    WholeFile files[TABLE_COUNT];
    Table opened = 0;
    while (opened < TABLE_COUNT &&
           wholefile_open(&files[opened], table_path(marking->out, opened, paths[opened]), error)) {
        opened++;
    }
    bool good = opened == TABLE_COUNT;
    if (good) {
        write_rows(marking, files, visit, context);
    }
    for (Table table = 0; table < opened; table++) {
        if (good) {
            good = replace_table(marking->out, table, &files[table], paths[table], error);
        } else {
            wholefile_discard(&files[table]);
        }
    }
    close(lock);
    return good;
}
