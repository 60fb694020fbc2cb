/* Which games a match has, and in what order: round by round, opening by opening, pairing by
 * pairing, and each with both colours in turn. Games are worked out from their numbers, so a long
 * match takes one bit of memory a game. Results files and shards depend on this order. */
#ifndef SERVT_MATCH_SCHEDULE_H
#define SERVT_MATCH_SCHEDULE_H

#include "common/base/error.h"

#include <stdint.h>

enum { SCHEDULE_MAX_GAMES = 1000000000 };

typedef struct {
    int entrants; /* at least 2 */
    bool gauntlet;
    int openings;
    long rounds;
    int shard, shards; /* 1 <= shard <= shards */
} ScheduleShape;

typedef struct {
    long game, pair; /* from 1 */
    int entrants[2]; /* by Side */
    int opening;
} Fixture;

typedef struct {
    ScheduleShape shape;
    long games;       /* in the whole match */
    long shard_games; /* in this shard */
    long shard_done;
    long cursor; /* how many of the shard's games have been handed out or skipped */
    uint8_t *done;
} Schedule;

bool schedule_start(Schedule *schedule, ScheduleShape shape, Error *error);
void schedule_free(Schedule *schedule);

/* `game` is from 1 to schedule->games, here and below. */
Fixture schedule_fixture(const Schedule *schedule, long game);

bool schedule_is_done(const Schedule *schedule, long game);

/* Notes that a game, of any shard, has been played. False if that was known. */
bool schedule_mark_done(Schedule *schedule, long game);

/* Hands out the shard's next game that has not been played. False when there is none. */
bool schedule_next(Schedule *schedule, Fixture *fixture);

#endif
