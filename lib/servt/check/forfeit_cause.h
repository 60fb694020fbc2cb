/* Has `agent mistakes` look at the position of a forfeit, so that `servt check` says the same. */
#ifndef SERVT_CHECK_FORFEIT_CAUSE_H
#define SERVT_CHECK_FORFEIT_CAUSE_H

#include "servt/referee/referee.h"

/* False if it names no cause, or cannot be run. Needs reference_locate_agent(). */
bool forfeit_cause_find(const GameRecord *record, Error *cause);

#endif
