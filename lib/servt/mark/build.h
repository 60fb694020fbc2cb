/* Builds a submission in a copy, under the wrapper and a time limit. */
#ifndef SERVT_MARK_BUILD_H
#define SERVT_MARK_BUILD_H

#include "servt/mark/assessment.h"

/* Saves the outcome in the assessment's work, unless wait_stop() comes first. False if the machine
 * failed; the submission's faults are outcomes. */
bool build_submission(const Assessment *assessment, Error *error);

/* Fails with what the wrapper said, if it cannot run a command. Works in the new folder `scratch`,
 * which it removes. */
bool build_try_wrap(const Marking *marking, const char *scratch, Error *error);

#endif
