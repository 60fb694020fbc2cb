/* The game loop: one game between two seats, with their clocks, and the record that it leaves. */
#ifndef SERVT_REFEREE_REFEREE_H
#define SERVT_REFEREE_REFEREE_H

#include "common/base/random.h"
#include "servt/referee/seat.h"

enum { RECORD_NOTE_TEXT = 2000 };

/* What happened in one game. */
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
