/* The game loop: one game between two seats, with their clocks. */
#ifndef SERVT_REFEREE_REFEREE_H
#define SERVT_REFEREE_REFEREE_H

#include "common/base/random.h"
#include "servt/referee/record.h"
#include "servt/referee/seat.h"

typedef struct {
    TimeControl clock;
    /* A late reply that wins or draws still stands. The course waits for one until the next whole
     * second; this is the most that we do. */
    double overtime;
    /* What a pause of the referee (process/pause.h) does: it abandons the game, or else the move in
     * progress is timed from its end. */
    bool pause_abandons;
    /* Whether to find out if the game was starved (referee/starvation.h), which may take a longer
     * wait for a late reply. */
    bool excuses_load;
    /* Asked a few times a second while no reply has begun. True ends the wait, as a timeout. May be
     * NULL. */
    bool (*gives_up)(void *context, const Position *position, double waited, double idle_seconds);
    void *context;
} Timing;

#define REFEREE_COURSE_OVERTIME 1.0

/* Adds random moves to an opening until it has its game's `dealt_moves`. */
void referee_deal(Position *opening, Random *random);

/* Sends `init.`, once before the first game. */
void referee_greet(Seat seats[2]);

/* Plays from an unfinished opening, from `start` to the result. False, with no result, if a chooser
 * or a pause abandons the game or the waits are stopped. */
bool referee_play(Seat seats[2], const Position *opening, Timing timing, GameRecord *record);

#endif
