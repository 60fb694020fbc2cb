/* The teacher's page: a row for each submission, which leads to its feedback. */
#ifndef SERVT_MARK_INDEX_PAGE_H
#define SERVT_MARK_INDEX_PAGE_H

#include "servt/mark/assessment.h"

/* The caller sets the first two fields, and leaves the rest zero. */
typedef struct {
    FILE *out;
    const Marking *marking;

    const char *rest; /* of the page, after the table */
    int counts[STATUS_COUNT];
} IndexPage;

void index_page_begin(IndexPage *page);
void index_page_add(IndexPage *page, const Assessment *assessment, bool has_page);
void index_page_end(IndexPage *page);

#endif
