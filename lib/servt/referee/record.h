/* What happened in one game. */
#ifndef SERVT_REFEREE_RECORD_H
#define SERVT_REFEREE_RECORD_H

#include "common/game/position.h"
#include "common/protocol/cause.h"

enum { RECORD_NOTE_TEXT = 1024 };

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

#endif
