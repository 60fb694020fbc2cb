/* Ratings of many players at once: a Bradley-Terry fit with a weak prior. */
#ifndef SERVT_STATS_BRADLEY_TERRY_H
#define SERVT_STATS_BRADLEY_TERRY_H

#include "servt/stats/tally.h"

typedef struct BradleyTerry BradleyTerry;

/* The meetings must link all the players, who are numbered from 0, and must outlive the fit.
 * NULL when memory runs out. */
BradleyTerry *bradley_terry_fit(const Meeting meetings[], int meeting_count, int player_count);

/* Elo above the average player. The estimate is always finite. */
Rating bradley_terry_rating(BradleyTerry *fit, int player);

/* The likelihood that `player` is stronger than `other`, whether or not they met. NAN if one of
 * them has played no pair. */
double bradley_terry_superiority(BradleyTerry *fit, int player, int other);

void bradley_terry_free(BradleyTerry *fit);

#endif
