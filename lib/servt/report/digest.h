/* Cuts what `agent review --json` prints down to the tenth of it that the page needs. */
#ifndef SERVT_REPORT_DIGEST_H
#define SERVT_REPORT_DIGEST_H

#include "common/base/error.h"

/* One flat JSON array for page/review.js: the losing move's index; then each move's index,
 * x_expectation, proven, mistake and better; then a null. To be freed; NULL on failure. */
char *digest_review(const char *json, Error *error);

#endif
