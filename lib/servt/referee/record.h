/* The record that a game leaves: its moves, its times, and what any forfeit was. */
#ifndef SERVT_REFEREE_RECORD_H
#define SERVT_REFEREE_RECORD_H

#include "common/game/position.h"
#include "servt/process/process.h"

enum { RECORD_NOTE_TEXT = 2000 };

typedef struct {
    Position position;  /* the opening and every move that stood; never a late or illegal one */
    int opening_length; /* how many of those moves the referee made */
    int64_t microseconds[POSITION_MAX_MOVES]; /* by index in position.moves; 0 in the opening */
    Outcome outcome; /* A forfeit is a draw only when neither side connected. */
    Cause cause;
    Move late_move;             /* a legal reply that lost on time, or NO_MOVE */
    double late_seconds;        /* after a timeout: how long the move took, or was waited for... */
    double seconds_left;        /* ...and what was on the loser's clock when it was asked */
    double idle_seconds;        /* after one with no reply: for how long it had wanted no CPU */
    double cpu_seconds[2];      /* by Side: used since its launch; 0 where it is not known */
    double thinking_seconds[2]; /* by Side: how long it was waited for... */
    double withheld_seconds[2]; /* ...and in how much of that other work kept it from a CPU */
    bool starved;               /* That spoilt the game, which says nothing of the players... */
    Side starved_side;          /* ...and this one suffered. */
    bool not_found[2];    /* by Side: it never connected, as a program or a library was missing */
    int replies[2];       /* by Side: an agent's legal replies, a late one included */
    bool got_nth_move[2]; /* by Side: its first request was nth_move, which is not the course's */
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

/* After a disconnection, appends how the loser's process ended, if it ended by itself. */
void record_note_exit(GameRecord *record, const Process *process);

/* Why a game is starved, as "other work on this machine kept X from a CPU for...". */
void record_describe_starvation(const GameRecord *record, Error *description);

static inline Side record_loser(const GameRecord *record) {
    return record->outcome == OUTCOME_X_WINS ? SIDE_O : SIDE_X;
}

/* Whether the side forfeited without one legal reply. */
static inline bool record_failed_first_request(const GameRecord *record, Side side) {
    return cause_is_forfeit(record->cause) && record->cause != CAUSE_NEVER_CONNECTED &&
           record_loser(record) == side && record->replies[side] == 0;
}

#endif
