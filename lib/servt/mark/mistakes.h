/* The parts of a student's page that say where the agent went wrong on the board. */
#ifndef SERVT_MARK_MISTAKES_H
#define SERVT_MARK_MISTAKES_H

#include "servt/mark/assessment.h"
#include "servt/report/replays.h"

/* `diagnosis` is from `agent mistakes --json`. */
void mistakes_write_diagnosis(FILE *out, const Assessment *assessment, const char *diagnosis);

/* Each game that was lost on the board, with its review's verdict and a link to the losing move. */
void mistakes_write_losses(FILE *out, const Assessment *assessment, const Replays *replays);

#endif
