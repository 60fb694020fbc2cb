/* An agent that never sees the opponent's win loses too soon to leave many clues in its errors. But
 * most agents count open lines, so a search with the same bug may repeat nearly all of its moves.
 */
#ifndef AGENT_DIAGNOSIS_MIMIC_H
#define AGENT_DIAGNOSIS_MIMIC_H

#include "agent/diagnosis/lineup.h"

/* False unless one bug, and no other, gives such a search. */
bool mimic_identify(const Evidence *evidence, Culprit *culprit);

#endif
