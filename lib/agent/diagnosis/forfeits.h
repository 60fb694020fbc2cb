/* What the positions in which an entrant forfeited have in common, and what that points to. */
#ifndef AGENT_DIAGNOSIS_FORFEITS_H
#define AGENT_DIAGNOSIS_FORFEITS_H

#include "agent/diagnosis/remarks.h"
#include "agent/diagnosis/suspect.h"

/* Whether it forfeited the game when it was to move, and so in a position that can be asked for. */
bool forfeit_has_position(const GradedGame *game);

/* Within how many moves the side to move loses whatever it plays, or 0 if that is not so. */
int forfeit_loses_within(const GameState *state);

/* Adds a remark if the cells of its illegal moves show a bug, which explains its errors too. */
bool remark_on_illegal_moves(Remarks *remarks, const Gradebook *gradebook);

/* `known` is the bug that an earlier remark names, if any. */
void remark_on_forfeits(Remarks *remarks, const Gradebook *gradebook, Suspect known);

#endif
