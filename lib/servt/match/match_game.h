/* One game between two fresh processes: what a match plays, many at once.
 *
 *     reference_locate_agent(command_program_path());
 *     wait_stop_on_signals(&error);           // common/protocol/wait.h
 *     launch_check(&launch, &error);          // for each entrant
 *     ... match_game_play() in as many threads as there are jobs; wait_stop() ends them early ...
 *     wait_die_if_signalled();
 */
#ifndef SERVT_MATCH_MATCH_GAME_H
#define SERVT_MATCH_MATCH_GAME_H

#include "servt/process/launch.h"
#include "servt/referee/referee.h"

/* The most descriptors that one game holds open. */
enum { MATCH_GAME_DESCRIPTORS = 24 };

typedef enum {
    MATCH_GAME_PLAYED,  /* the record is complete; an agent's fault is a forfeit in it */
    MATCH_GAME_STOPPED, /* by wait_stop() or a signal, without a result */
    MATCH_GAME_PAUSED,  /* void, as this process was paused (process/pause.h): play it again */
    MATCH_GAME_STARVED, /* void, as other work kept a player from a CPU; the error says so */
    MATCH_GAME_FAILED   /* the machine refused a process or a port; the error says so */
} MatchGameStatus;

/* `players` is indexed by Side; both have the same terms. The opening is unfinished and holds at
 * least its game's `dealt_moves`. On return every process that either player started is gone; if
 * we are killed, they go too. Safe in threads; needs about 256 KB of stack. */
MatchGameStatus match_game_play(const Launch players[2], const Position *opening,
                                GameRecord *record, Error *error);

#endif
