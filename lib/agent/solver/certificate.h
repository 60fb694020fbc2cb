/* Writes out the proof that the solver finds, for a checker to read. verify/standalone/checker.c
 * gives the form. */
#ifndef AGENT_SOLVER_CERTIFICATE_H
#define AGENT_SOLVER_CERTIFICATE_H

#include "agent/solver/dfpn.h"

#include <stdio.h>

/* Proves that the side to move loses, and writes the proof. False if it does not lose, or the meter
 * stops. The search must have a tape. */
bool certificate_write(Dfpn *dfpn, const Board *board, FILE *out);

#endif
