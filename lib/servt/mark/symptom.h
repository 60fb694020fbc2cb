/* Reads what a build or an agent printed, for signs that its failure was the machine's doing. */
#ifndef SERVT_MARK_SYMPTOM_H
#define SERVT_MARK_SYMPTOM_H

#include "common/base/error.h"
#include "common/game/game.h"
#include "servt/process/job.h"

/* Whether a job failed for want of a CPU or of room on the disk. `note` says which. */
bool symptom_of_hindrance(const Job *job, JobOutcome outcome, Error *note);

bool symptom_of_full_disk(const char *text);

/* Whether a build's output says that a library or a program is absent. `note` names it. */
bool symptom_of_lack_in_build(const char *output, Error *note);

/* The same for an agent's stderr, or the note of its forfeit. */
bool symptom_of_lack_in_agent(const char *output, Error *note);

/* The same for a forfeit: only one in which the agent left can be for that reason. */
bool symptom_of_lack_in_forfeit(Cause cause, const char *forfeit_note, Error *note);

/* Whether a note says "did not `verb` within N s", of fewer seconds than are allowed now. */
bool symptom_of_lower_limit(const char *note, const char *verb, double seconds);

#endif
