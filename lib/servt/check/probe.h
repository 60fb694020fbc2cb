/* One run of the agent under `servt check`: starts it, plays, and notes what it did. */
#ifndef SERVT_CHECK_PROBE_H
#define SERVT_CHECK_PROBE_H

#include "servt/check/findings.h"
#include "servt/check/opponent.h"
#include "servt/referee/launch.h"

typedef struct {
    Launch launch;
    Random random;
    Findings findings;
    bool stuck; /* It hung or never connected, so that more probes would only mean more waiting. */
    int games;
    double longest_move;
    double least_left; /* on its clock, after any move */
} Examination;

typedef struct {
    Side side; /* the agent's */
    Aim aim;
    Topic forfeit;   /* with AIM_FORFEIT: which kind of win the agent is told of */
    int games;       /* on one connection: at least two if more than one is asked for... */
    double deadline; /* ...and no more after this */
} Probe;

/* False if the machine failed or a signal came; the agent's faults are findings. */
bool probe_run(Examination *examination, const Probe *probe, Error *error);

#endif
