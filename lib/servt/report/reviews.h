/* Has the agent review a page's games and diagnose its players. It runs as a process, so that servt
 * links no engine. */
#ifndef SERVT_REPORT_REVIEWS_H
#define SERVT_REPORT_REVIEWS_H

#include "servt/report/replays.h"

typedef struct {
    const char *agent; /* the program's path */
    const Game *game;
    double seconds; /* of `agent review --time`, for each game */

    /* For one player's feedback, or else NULL. Only the games that they lost on the board are then
     * reviewed, and no progress is shown, as others are being marked meanwhile. */
    const char *subject;
} ReviewSettings;

/* Gives each replay with moves its `review`, and shows progress on a terminal. Games with the same
 * moves share one run. After wait_stop() it succeeds at once, with the rest unreviewed. */
bool reviews_add(Replays *replays, const ReviewSettings *settings, Error *error);

/* Sets each player's diagnosis, to be freed, from the files that were tallied. */
bool reviews_diagnose(const Tally *tally, char *const paths[], int path_count, char *diagnoses[],
                      Error *error);

#endif
