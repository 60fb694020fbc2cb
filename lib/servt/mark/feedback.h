/* A student's page, OUT/feedback/LABEL.html, and their games beside it in LABEL.csv. Both are made
 * from one assessment, so neither holds anything of another student. */
#ifndef SERVT_MARK_FEEDBACK_H
#define SERVT_MARK_FEEDBACK_H

#include "servt/mark/assessment.h"

/* Whether the page is there, and says what the assessment does. */
bool feedback_is_current(const Assessment *assessment);

/* After wait_stop() it may succeed without a page. */
bool feedback_write(const Assessment *assessment, Error *error);

#endif
