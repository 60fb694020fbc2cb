/* The players in order of merit, with their ratings.
 *
 * Two players can be compared only if games link them, directly or through others. Each group of
 * linked players is rated and ranked by itself. Those who have no game to rate form a last group.
 */
#ifndef SERVT_STATS_STANDINGS_H
#define SERVT_STATS_STANDINGS_H

#include "servt/stats/tally.h"

typedef struct {
    int index; /* in the tally */
    const PlayerTally *player;
    int group;          /* from 1, the largest first */
    int rank;           /* in the group from 1, and shared in a tie */
    Rating rating;      /* against the other of a group of two, or against the average of more */
    double superiority; /* the likelihood of being stronger than the group's next player, or NAN */
    double merit;       /* what the order goes by */
} RankedPlayer;

typedef struct {
    const Tally *tally;
    const SprtBounds *sprt; /* NULL for no test */
    /* Points rank the players when all of a group have met equally often; otherwise only ratings
     * are fair. */
    bool ranked_by_elo;
    long distinct_pairs; /* on which the intervals rest */
    long unrated_games;  /* forfeits between two who both forfeited and never moved */
    int group_count;
    int count;
    RankedPlayer rows[TALLY_MAX_PLAYERS]; /* group by group */
} Standings;

/* The tally and the bounds must outlive the standings. An SPRT needs exactly two players. */
bool standings_compute(Standings *standings, const Tally *tally, const SprtBounds *sprt,
                       Error *error);

/* The number of players in the group that starts at this row. */
int standings_group_size(const Standings *standings, int start);

/* The games of exactly two players, as the match's first entrant sees them. */
Meeting standings_head_to_head(const Standings *standings);

#endif
