/* Has `agent mistakes` say what is wrong with a player. lib/web/report/diagnosis.js shows it. */
#ifndef SERVT_REPORT_DIAGNOSIS_H
#define SERVT_REPORT_DIAGNOSIS_H

#include "common/base/error.h"
#include "common/game/game.h"

bool diagnosis_knows(const Game *game);

/* The JSON for one player of these results files, to be freed, or NULL and an error. `command`
 * starts that player, for the commands that the diagnosis offers, and may be NULL. Needs
 * reference_locate_agent(). Safe in threads. */
char *diagnosis_make(char *const paths[], int path_count, const char *player, const char *command,
                     Error *error);

#endif
