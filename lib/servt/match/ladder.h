/* `match --ladder`: a gauntlet of one agent against the rungs, of which only the telling games are
 * played. Each pair of games is against the rung nearest to the estimate so far.
 *
 *     ladder_add_rungs(&match.entrants, &error);      // after the agent
 *     ... schedule_start() with ladder_shape() ...
 *     Ladder ladder = {.match = &match};
 *     MatchObserver observer = ladder_observer(&ladder);      // for runner_play()
 */
#ifndef SERVT_MATCH_LADDER_H
#define SERVT_MATCH_LADDER_H

#include "common/base/progress.h"
#include "servt/match/match.h"
#include "servt/match/placing.h"

/* A climb ends when the placing is narrow, but within these bounds, unless it is told how many
 * games to play. */
enum { LADDER_LEAST_GAMES = 16, LADDER_USUAL_MOST_GAMES = 100, LADDER_MAX_GAMES = 100000 };

/* The caller sets the first two fields, and leaves the rest zero. */
typedef struct {
    const Match *match;
    int wanted_games; /* 0 for as many as it takes */

    RungScore scores[RUNG_COUNT];
    long games;
    long forfeits;                       /* the agent's, which count as losses */
    char forfeit_note[RECORD_NOTE_TEXT]; /* on the first */
    bool has_moved;                      /* the agent, in any game */
    long void_games;                     /* forfeited by a rung, and played again */

    /* Private. */
    long in_progress;
    long dealt[RUNG_COUNT]; /* how many of its games have been started or skipped */
    int rung;               /* of the last game started */
    bool owes_partner;      /* that game was the first of its pair */
    Progress progress;
} Ladder;

bool ladder_add_rungs(Entrants *entrants, Error *error);

/* With rounds enough for any climb. */
ScheduleShape ladder_shape(int openings);

MatchObserver ladder_observer(Ladder *ladder);

/* Whether it needs no more games. */
bool ladder_is_finished(const Ladder *ladder);

/* After runner_play(): erases the progress line. */
void ladder_end(Ladder *ladder);

#endif
