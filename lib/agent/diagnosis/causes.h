/* Tells a student of the bug that was singled out: what the agent does, and where to look. */
#ifndef AGENT_DIAGNOSIS_CAUSES_H
#define AGENT_DIAGNOSIS_CAUSES_H

#include "agent/diagnosis/lineup.h"
#include "agent/diagnosis/remarks.h"

/* Whether they lead to the same part of a program. */
bool causes_are_alike(Flaw one, Flaw other);

/* `explained` is how many of its `errors` within the culprit's reach that bug accounts for. */
void remark_on_cause(Remarks *remarks, const Culprit *culprit, int explained, int errors);

#endif
