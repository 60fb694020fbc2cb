/* Tells a student of the bug that was singled out: what the agent does, and where to look. */
#ifndef AGENT_DIAGNOSIS_CAUSES_H
#define AGENT_DIAGNOSIS_CAUSES_H

#include "agent/diagnosis/lineup.h"
#include "agent/diagnosis/remarks.h"

#define HELPFUL_ADVICE                                                                             \
    "Its search seems to choose for the opponent what is best for itself. Check that min and max " \
    "take turns. In a Monte Carlo tree, each node must count wins for the side that moved into "   \
    "it."

#define UNDO_ADVICE                                                                                \
    "Check that every move is taken back, also when the loop stops early at a cut-off or a win. "  \
    "If it copies the board instead, the copy must be a deep one."

/* Whether they lead to the same part of a program. */
bool causes_are_alike(Flaw one, Flaw other);

/* `explained` is how many of its `errors` within the culprit's reach that bug accounts for. */
void remark_on_cause(Remarks *remarks, const Culprit *culprit, int explained, int errors);

#endif
