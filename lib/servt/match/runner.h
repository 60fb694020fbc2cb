/* Plays a match's games, several at once. Its warnings go to error_warn(). */
#ifndef SERVT_MATCH_RUNNER_H
#define SERVT_MATCH_RUNNER_H

#include "servt/match/results_file.h"

/* A void game is left unplayed after so many tries, and the match is given up after so many such
 * games. */
enum { RUNNER_MOST_TRIES = 3, RUNNER_MOST_ABANDONED = 3 };

/* Raises the limit on open files for so many games at once. runner_play() does it for its own. */
bool runner_reserve_descriptors(int jobs, Error *error);

/* Plays the shard's unplayed games until they are done, the observer has enough, or a signal comes;
 * games then in progress leave no trace. One that the machine spoils at every try
 * (match/fair_game.h) is left unplayed, with the reason in the match's `trouble`. Each finished
 * game goes to the results file, unless that is NULL, and then to the observer. Needs
 * wait_stop_on_signals(). False on a fault of the machine, such as a full disk, or if an entrant's
 * program changes. */
bool runner_play(Match *match, int jobs, ResultsFile *results, const MatchObserver *observer,
                 Error *error);

#endif
