/* What happened in one game. */
#ifndef REFEREE_RECORD_H
#define REFEREE_RECORD_H

#include "game/position.h"
#include "protocol/cause.h"

enum { RECORD_NOTE_TEXT = 1024 };

typedef struct {
    Position position;  /* the opening and every move that stood; never a late or illegal one */
    int opening_length; /* how many of those moves the referee made */
    int64_t microseconds[POSITION_MAX_MOVES]; /* by index in position.moves; 0 in the opening */
    Outcome outcome; /* A forfeit is a draw only when neither side connected. */
    Cause cause;
    /* Empty, or after a forfeit what the loser did and the tail of its stderr. One line of UTF-8
     * without control characters. */
    char note[RECORD_NOTE_TEXT];
} GameRecord;

#endif
