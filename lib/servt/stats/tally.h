/* Totals of games, added one at a time and in any order. A zeroed Tally is empty.
 *
 * A game to which neither side connected is recorded as a draw, but it was not played. It counts
 * as a forfeit of both, and in no score. */
#ifndef SERVT_STATS_TALLY_H
#define SERVT_STATS_TALLY_H

#include "servt/stats/elo.h"
#include "servt/stats/pairing.h"

enum { TALLY_MAX_PLAYERS = 1000 };

typedef struct {
    long wins, draws, losses;
} Score;

typedef struct {
    double seconds;
    double longest_move;
    long moves;
    long games; /* whose times are known */
} TimeUsed;

typedef struct {
    char *name;
    Score as[2];                /* by Side */
    long forfeits[CAUSE_COUNT]; /* its own */
    TimeUsed time;
} PlayerTally;

/* The games between two players, as the first sees them. */
typedef struct {
    int first, second;
    Score score;
    long unplayed;
    bool has_moves; /* one of the two has made a move */
    PairCounts pairs;
} Meeting;

typedef struct {
    char *moves;
    Score score; /* X's */
    long unplayed;
} OpeningTally;

typedef struct {
    const Game *game; /* NULL before the first game */
    Score score;      /* X's */
    long unplayed;
    long causes[CAUSE_COUNT];
    long duplicates;      /* rows that were left out as copies of others */
    int first_player;     /* X in the first game of the earliest pair */
    long first_game;      /* the lowest game number */
    PlayerTally *players; /* each array in order of first appearance */
    Meeting *meetings;
    OpeningTally *openings;
    int player_count, meeting_count, opening_count;
    KeyMap indices; /* into the three arrays, plus one */
    Pairing pairing;
} Tally;

/* Fails on a second kind of game, on too many players, and when memory runs out. */
bool tally_add(Tally *tally, const ResultRow *row, Error *error);

/* A player's index, or -1. */
int tally_find_player(const Tally *tally, const char *name);

/* The games between two players as `player` sees them: all zero if they never met. If both
 * have forfeited and neither has made a move, the games say nothing of strength: `pairs` is zero.
 */
Meeting tally_meeting(const Tally *tally, int player, int opponent);

/* The index of a game's opening, once the game has been added. */
int tally_find_opening(const Tally *tally, const ResultRow *row);

void tally_free(Tally *tally);

static inline long score_games(Score score) {
    return score.wins + score.draws + score.losses;
}

static inline double score_points(Score score) {
    return (double)score.wins + (double)score.draws / 2;
}

/* From 0 to 1, or NAN without games. */
static inline double score_share(Score score) {
    return score_games(score) > 0 ? score_points(score) / (double)score_games(score) : NAN;
}

/* All the games, played or not. */
static inline long tally_games(const Tally *tally) {
    return score_games(tally->score) + tally->unplayed;
}

/* Games whose partner with the colours swapped is missing. */
static inline long tally_unpaired(const Tally *tally) {
    return score_games(tally->score) - 2 * tally->pairing.pairs;
}

static inline Score player_score(const PlayerTally *player) {
    Score x = player->as[SIDE_X];
    Score o = player->as[SIDE_O];
    return (Score){x.wins + o.wins, x.draws + o.draws, x.losses + o.losses};
}

#endif
