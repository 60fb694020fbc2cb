/* Some bugs leave few clues in an agent's errors, or lose its games too soon. But most agents count
 * open lines, so a replica with the same bug may repeat most of its moves, and its errors too. */
#ifndef AGENT_DIAGNOSIS_MIMIC_H
#define AGENT_DIAGNOSIS_MIMIC_H

#include "agent/diagnosis/lineup.h"

typedef enum { LIKENESS_NONE, LIKENESS_LOOSE, LIKENESS_CLOSE } Likeness;

/* LIKENESS_NONE unless one bug, and no other, gives such a replica. */
Likeness mimic_identify(const Evidence *evidence, Culprit *culprit);

#endif
