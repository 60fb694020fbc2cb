/* A student's page, OUT/feedback/LABEL.html, and their games beside it in LABEL.csv. Both are made
 * from one assessment, so neither holds anything of another student. */
#ifndef SERVT_MARK_FEEDBACK_H
#define SERVT_MARK_FEEDBACK_H

#include "servt/mark/assessment.h"

/* What the teacher's tables repeat of a page. */
typedef struct {
    bool has_bug;        /* Its diagnosis found a fault other than plain forfeits. */
    char diagnosis[512]; /* in one line, or "" if there is none */
} FeedbackSummary;

/* Whether the page is there, and says what the assessment does. */
bool feedback_is_current(const Assessment *assessment);

/* The same, and if so fills the summary. */
bool feedback_read_summary(const Assessment *assessment, FeedbackSummary *summary);

/* After wait_stop() it may succeed without a page. */
bool feedback_write(const Assessment *assessment, Error *error);

#endif
