#include "servt/mark/tables.h"

#include "common/base/wholefile.h"
#include "servt/mark/folder.h"
#include "servt/mark/index_page.h"
#include "servt/mark/spreadsheet.h"

#include <string.h>
#include <unistd.h>

typedef enum { TABLE_MARKS, TABLE_COMMA_MARKS, TABLE_INDEX, TABLE_ENTRANTS, TABLE_COUNT } Table;

static const struct {
    const char *stem, *ending;
} NAMES[TABLE_COUNT] = {
    {"marks", ".csv"}, {"marks-decimal-comma", ".csv"}, {"index", ".html"}, {"entrants", ".txt"}};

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

/* A digest of each file as we left it tells whether somebody has added their formulas since. */
static bool replace_table(const char *out, Table table, WholeFile *file, const char *path,
                          Error *error) {
    char record[PATH_MAX];
    char ours[PATH_DIGEST_TEXT];
    char digest[PATH_DIGEST_TEXT];
    path_read_start(path_format(record, "%s/work/.%s-digest", out, NAMES[table].stem), ours,
                    sizeof ours);
    char stem[PATH_MAX];
    path_format(stem, "%s/%s-edited", out, NAMES[table].stem);
    if (path_exists(path) && strcmp(path_digest_text(path, digest), ours) != 0 &&
        !path_keep_edited(path, stem, NAMES[table].ending, error)) {
        wholefile_discard(file);
        return false;
    }
    return wholefile_commit(file, error) &&
           path_write(record, path_digest_text(path, digest), error);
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
            entrant_write(entrants, assessment.copy + strlen(marking->out) + 1, !marking->is_sealed,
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
