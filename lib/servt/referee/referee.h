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
} Timing;

#define REFEREE_COURSE_OVERTIME 1.0

/* Adds random moves to an opening until it has its game's `dealt_moves`. */
void referee_deal(Position *opening, Random *random);

/* Sends `init.`, once before the first game. */
void referee_greet(Seat seats[2]);

/* Plays from an unfinished opening, from `start` to the result. False, with no result, if a chooser
 * abandons the game or the waits are stopped. */
bool referee_play(Seat seats[2], const Position *opening, Timing timing, GameRecord *record);

#endif
