#include "servt/match/schedule.h"

#include "common/base/random.h"

#include <stdlib.h>

static long pairing_count(const ScheduleShape *shape) {
    long others = shape->entrants - 1;
    return shape->gauntlet ? others : others * shape->entrants / 2;
}

/* The shard's game at `index`, from 0. Pairs are dealt in blocks of one for each shard, and each
 * block is turned by a fixed amount so that no shard gets all the games of one slow entrant. */
static long shard_game(const ScheduleShape *shape, long index) {
    long block = index / 2;
    long turn = (long)(random_mix((uint64_t)block) % (uint64_t)shape->shards);
    long pair = block * shape->shards + (shape->shard - 1 + turn) % shape->shards;
    return 2 * pair + index % 2 + 1;
}

static bool in_shard(const ScheduleShape *shape, long game) {
    long block = (game - 1) / 2 / shape->shards;
    return shard_game(shape, 2 * block + (game - 1) % 2) == game;
}

bool schedule_start(Schedule *schedule, ScheduleShape shape, Error *error) {
    double games = 2.0 * (double)pairing_count(&shape) * shape.openings * (double)shape.rounds;
    if (games > SCHEDULE_MAX_GAMES) {
        return error_set(error, "that makes %.0f games, and a match has at most %d", games,
                         SCHEDULE_MAX_GAMES);
    }
    *schedule = (Schedule){.shape = shape, .games = (long)games};
    long in_full_blocks = schedule->games / 2 / shape.shards * 2;
    bool in_last_block = shard_game(&shape, in_full_blocks) <= schedule->games;
    schedule->shard_games = in_full_blocks + (in_last_block ? 2 : 0);
    schedule->done = calloc((size_t)schedule->games / 8 + 1, 1);
    return schedule->done != NULL || error_set(error, "no memory for %.0f games", games);
}

void schedule_free(Schedule *schedule) {
    free(schedule->done);
    schedule->done = NULL;
}

/* A round-robin pairs neighbours in the list, then those two apart, and so on, which keeps the
 * entrants' numbers of games close while it runs. */
static void find_pairing(const ScheduleShape *shape, int index, int *first, int *second) {
    if (shape->gauntlet) {
        *first = 0;
        *second = index + 1;
        return;
    }
    int one = index % shape->entrants;
    int other = (one + 1 + index / shape->entrants) % shape->entrants;
    *first = one < other ? one : other;
    *second = one < other ? other : one;
}

Fixture schedule_fixture(const Schedule *schedule, long game) {
    const ScheduleShape *shape = &schedule->shape;
    long pair = (game - 1) / 2;
    long swapped = (game - 1) % 2;
    Fixture fixture = {.game = game, .pair = pair + 1};
    fixture.opening = (int)(pair / pairing_count(shape) % shape->openings);
    find_pairing(shape, (int)(pair % pairing_count(shape)), &fixture.entrants[swapped],
                 &fixture.entrants[1 - swapped]);
    return fixture;
}

bool schedule_is_done(const Schedule *schedule, long game) {
    return schedule->done[game / 8] >> game % 8 & 1;
}

bool schedule_mark_done(Schedule *schedule, long game) {
    if (schedule_is_done(schedule, game)) {
        return false;
    }
    schedule->done[game / 8] |= 1U << game % 8;
    schedule->shard_done += in_shard(&schedule->shape, game);
    return true;
}

bool schedule_next(Schedule *schedule, Fixture *fixture) {
    while (schedule->cursor < schedule->shard_games) {
        long game = shard_game(&schedule->shape, schedule->cursor++);
        if (!schedule_is_done(schedule, game)) {
            *fixture = schedule_fixture(schedule, game);
            return true;
        }
    }
    return false;
}
