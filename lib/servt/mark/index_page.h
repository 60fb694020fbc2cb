/* The teacher's page: a row for each submission, which leads to its feedback and its source. */
#ifndef SERVT_MARK_INDEX_PAGE_H
#define SERVT_MARK_INDEX_PAGE_H

#include "servt/mark/table_row.h"

/* The caller sets the first two fields, and leaves the rest zero. */
typedef struct {
    FILE *out;
    const Marking *marking;

    const char *rest; /* of the page, after the table */
    int counts[STATUS_COUNT];
    int needing_attention;
} IndexPage;

void index_page_begin(IndexPage *page);
void index_page_add(IndexPage *page, const TableRow *row);
void index_page_end(IndexPage *page);

#endif
