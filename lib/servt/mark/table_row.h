/* What the teacher's tables say of one submission, and why it needs a look. */
#ifndef SERVT_MARK_TABLE_ROW_H
#define SERVT_MARK_TABLE_ROW_H

#include "servt/mark/feedback.h"

typedef enum {
    CONCERN_STATUS,   /* It is not `ok`. */
    CONCERN_STARTER,  /* What was marked plays at random. */
    CONCERN_FORFEITS, /* of some games, but not all */
    CONCERN_BUG,
    CONCERN_CHECK, /* It would lose games on the course's server, though it forfeited none here. */
    CONCERN_COUNT
} Concern;

typedef struct {
    const Assessment *assessment;
    char page[PATH_MAX];   /* the student's, as a path from the output folder, or "" */
    char source[PATH_MAX]; /* the page of its source, likewise */
    FeedbackSummary feedback;
    Error note;
    const char *check; /* one word for the worst that `check` found, or "" before it has run */
    bool concerns[CONCERN_COUNT];
    bool needs_attention; /* for any of them */
} TableRow;

void table_row_fill(TableRow *row, const Assessment *assessment);

/* As marks.csv has it. */
const char *table_row_concern_name(const TableRow *row, Concern concern);

#endif
