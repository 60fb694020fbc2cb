/* Keeps the games against two versions of an opponent apart.
 *
 * Each row names the version that played, except in a folder of the first release. That has only
 * an empty file from the opponent's first use, in which the version is now noted. */
#ifndef SERVT_MARK_OPPONENTS_H
#define SERVT_MARK_OPPONENTS_H

#include "servt/mark/marking.h"

/* Finds what is mistyped, and reads each opponent's program. Not for use in threads. */
bool opponents_read(Marking *marking, Error *error);

/* The output folder exists. Sets `marking->outgrew_old_games`. */
bool opponents_date_old_games(Marking *marking, Error *error);

/* Whether a row with this fingerprint is of the opponent as it is now. */
bool opponents_played(const Marking *marking, int opponent, const char *fingerprint);

#endif
