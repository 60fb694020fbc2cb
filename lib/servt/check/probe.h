/* One run of the agent under `servt check`: starts it, plays, and notes what it did. */
#ifndef SERVT_CHECK_PROBE_H
#define SERVT_CHECK_PROBE_H

#include "servt/check/check.h"
#include "servt/check/opponent.h"

typedef struct {
    Side side; /* the agent's */
    Aim aim;
    bool leaves;     /* The opponent forfeits as soon as the agent has moved... */
    Topic forfeit;   /* ...and the agent is told of this kind of win. */
    int games;       /* on one connection: at least two if more than one is asked for... */
    double deadline; /* ...and no more after this */
} Probe;

/* Adds to the check's findings and counts. False if the machine failed. */
bool probe_run(Check *check, const Probe *probe, Error *error);

#endif
