/* A student's page, OUT/feedback/LABEL.html, and their games beside it in LABEL.csv. Both are made
 * from one dossier, so neither holds anything of another student. */
#ifndef SERVT_MARK_FEEDBACK_H
#define SERVT_MARK_FEEDBACK_H

#include "servt/mark/dossier.h"

/* Whether the page is there, and says what the dossier does. */
bool feedback_is_current(const Dossier *dossier);

/* After wait_stop() it may succeed without a page. */
bool feedback_write(const Dossier *dossier, Error *error);

#endif
