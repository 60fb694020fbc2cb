#include "servt/mark/table_row.h"

#include "servt/mark/folder.h"
#include "servt/mark/source_page.h"

static const char *const CHECK_WORDS[GRADE_COUNT] = {
    [GRADE_NOT_REACHED] = "",      [GRADE_FINE] = "fine",
    [GRADE_UNTIDY] = "untidy",     [GRADE_LOSES_IN_SERIES] = "loses_in_series",
    [GRADE_LOSES] = "loses_games",
};

static const char *const CONCERN_NAMES[CONCERN_COUNT] = {[CONCERN_STARTER] = "starter",
                                                         [CONCERN_FORFEITS] = "forfeits",
                                                         [CONCERN_BUG] = "bug",
                                                         [CONCERN_CHECK] = "fails_check"};

const char *table_row_concern_name(const TableRow *row, Concern concern) {
    return concern == CONCERN_STATUS ? status_name(row->assessment->status)
                                     : CONCERN_NAMES[concern];
}

void table_row_fill(TableRow *row, const Assessment *assessment) {
    Grade grade = assessment->checked ? findings_worst(&assessment->findings) : GRADE_NOT_REACHED;
    *row = (TableRow){.assessment = assessment, .check = CHECK_WORDS[grade]};
    if (feedback_read_summary(assessment, &row->feedback)) {
        path_format(row->page, "feedback/%s.html", assessment->submission->label);
    }
    Error error;
    if (!source_page_make(assessment, row->source, &error)) {
        error_warn("the index has no link to the source of '%s': %s", assessment->title,
                   error.text);
    }
    assessment_describe(assessment, &row->note);

    bool forfeited = assessment_forfeits(assessment) > 0;
    row->concerns[CONCERN_STATUS] = assessment->status != STATUS_OK;
    row->concerns[CONCERN_STARTER] = assessment->is_starter;
    row->concerns[CONCERN_FORFEITS] = forfeited && assessment->status == STATUS_OK;
    row->concerns[CONCERN_BUG] = row->feedback.has_bug;
    row->concerns[CONCERN_CHECK] = grade == GRADE_LOSES && !forfeited;
    for (Concern concern = 0; concern < CONCERN_COUNT; concern++) {
        row->needs_attention |= row->concerns[concern];
    }
}
