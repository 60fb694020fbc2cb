/* What the teacher gets: the marks, index.html and entrants.txt, each with the whole class. */
#ifndef SERVT_MARK_TABLES_H
#define SERVT_MARK_TABLES_H

#include "servt/mark/assessment.h"

/* Fails if the folder holds files of those names that no marking wrote. */
bool tables_check_folder(const char *out, Error *error);

/* Told of each submission, by its index. */
typedef void AssessmentVisitor(void *context, int index, const Assessment *assessment);

/* Writes them from whatever the output folder holds now, one submission at a time. Shards take
 * turns, so the last to end leaves them complete. A file that the teacher has edited is kept under
 * another name, with a warning. */
bool tables_write(const Marking *marking, AssessmentVisitor *visit, void *context, Error *error);

#endif
