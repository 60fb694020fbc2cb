/* What the simple players share: when to stop thinking, and saying what came of it. */
#ifndef AGENT_PLAYERS_THINKING_H
#define AGENT_PLAYERS_THINKING_H

#include "agent/analysis/analyst.h"
#include "agent/players/player.h"
#include "common/base/meter.h"

/* Stops at the settings' limits, when the turn is abandoned, and in any case before the clock is in
 * danger. Without a move time, an early move may take `share` of the clock. `turn` must outlive
 * the meter. */
Meter thinking_meter(const PlayerSettings *settings, const Turn *turn, double share);

/* Prints depth, score, nodes, speed and line on stderr, if the settings ask for it. */
void thinking_report(const PlayerSettings *settings, const Turn *turn, const Verdict *verdict);

/* Zeroed memory for a player, or NULL and an error. */
void *thinking_allocate(size_t size, Error *error);

/* For players that remember nothing between games, or own nothing but themselves. */
void thinking_ignore_new_game(Player *player);
void thinking_free(Player *player);

#endif
