/* Where a match keeps what its entrants print: FOLDER/NAME/GAME-x.log, or -o.log. */
#ifndef SERVT_MATCH_LOGS_H
#define SERVT_MATCH_LOGS_H

#include "servt/match/match.h"

#include <limits.h>

/* The reference players print nothing, and get no logs. */
bool logs_are_kept(const Match *match, const Entrant *entrant);

/* Gives the path of the entrant's log of one game, and makes the folders on the way to it. */
bool logs_prepare(const char *folder, const Entrant *entrant, long game, Side side,
                  char path[PATH_MAX], Error *error);

#endif
