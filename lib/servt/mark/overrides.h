/* The teacher's file that says what to run for odd submissions. docs/marking.md has its lines. */
#ifndef SERVT_MARK_OVERRIDES_H
#define SERVT_MARK_OVERRIDES_H

#include "servt/mark/source.h"
#include "servt/mark/submissions.h"

bool overrides_read(Submissions *submissions, const char *path, Error *error);

/* Adds a line for each source, as a comment, unless the file has it. The rest of the file stays. */
bool overrides_offer(const char *path, const Submission *submission, const Source *const sources[],
                     int count, Error *error);

#endif
