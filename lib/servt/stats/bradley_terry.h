/* Ratings of many players at once: a Bradley-Terry fit with a weak prior. */
#ifndef SERVT_STATS_BRADLEY_TERRY_H
#define SERVT_STATS_BRADLEY_TERRY_H

#include "servt/stats/tally.h"

/* Fills `ratings`, one a player, with Elo above the average of those who have played a pair.
 * Every estimate of such a player is finite. False when memory runs out. */
bool bradley_terry_fit(const Meeting meetings[], int meeting_count, int player_count,
                       Rating ratings[]);

#endif
