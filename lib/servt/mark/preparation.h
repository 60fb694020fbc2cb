/* All that comes before a submission's games: unpacking, building and trying its candidates until
 * one is chosen, and checking that one. Each returns false only if the machine failed. */
#ifndef SERVT_MARK_PREPARATION_H
#define SERVT_MARK_PREPARATION_H

#include "servt/mark/assessment.h"

/* For --retry: forgets all the work on the chosen candidate, and on those that did not play. */
bool preparation_start_afresh(const Assessment *assessment, Error *error);

bool preparation_find_agent(Assessment *assessment, Error *error);

/* The chosen candidate is built. */
bool preparation_check_agent(Assessment *assessment, Error *error);

#endif
