/* The players in order of merit, with their ratings. */
#ifndef SERVT_STATS_STANDINGS_H
#define SERVT_STATS_STANDINGS_H

#include "servt/stats/tally.h"

typedef struct {
    int index; /* in the tally */
    const PlayerTally *player;
    int rank;      /* from 1, and shared in a tie */
    Rating rating; /* against the other of two players, or against the average of more */
    double merit;  /* what the order goes by */
} RankedPlayer;

typedef struct {
    const Tally *tally;
    const SprtBounds *sprt; /* NULL for no test */
    /* Points rank the players when all have met equally often; otherwise only ratings are fair. */
    bool ranked_by_elo;
    int count;
    RankedPlayer rows[TALLY_MAX_PLAYERS];
} Standings;

/* The tally and the bounds must outlive the standings. An SPRT needs exactly two players. */
bool standings_compute(Standings *standings, const Tally *tally, const SprtBounds *sprt,
                       Error *error);

/* The games of exactly two players, as the match's first entrant sees them. */
Meeting standings_head_to_head(const Standings *standings);

#endif
