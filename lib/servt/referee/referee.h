/* The game loop: one game between two seats, with their clocks, and the record that it leaves. */
#ifndef SERVT_REFEREE_REFEREE_H
#define SERVT_REFEREE_REFEREE_H

#include "common/base/random.h"
#include "servt/referee/seat.h"

enum { RECORD_NOTE_TEXT = 1024 };

/* What happened in one game. */
typedef struct {
    Position position;  /* the opening and every move that stood; never a late or illegal one */
    int opening_length; /* how many of those moves the referee made */
    int64_t microseconds[POSITION_MAX_MOVES]; /* by index in position.moves; 0 in the opening */
    Outcome outcome; /* A forfeit is a draw only when neither side connected. */
    Cause cause;
    Move late_move; /* a legal reply that lost on time, or NO_MOVE */
    /* Empty, or after a forfeit what the loser did and the tail of its stderr. One line of UTF-8
     * without control characters. */
    char note[RECORD_NOTE_TEXT];
} GameRecord;

/* Starts a record at an opening. */
void record_start(GameRecord *record, const Position *opening);

/* Ends it with a forfeit. `fault` says what the loser did, as in "disconnected". */
void record_forfeit(GameRecord *record, Side loser, Cause cause, const char *fault);

/* Appends to the note as much as fits, with control characters escaped. */
void record_note(GameRecord *record, const char *text, size_t length);

static inline Side record_loser(const GameRecord *record) {
    return record->outcome == OUTCOME_X_WINS ? SIDE_O : SIDE_X;
}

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
