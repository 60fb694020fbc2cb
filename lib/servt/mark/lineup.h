/* The candidates of a submission: the programs in it that may be the agent, within what the
 * overrides allow. They are lined up one at a time, since what is known of each decides whether
 * the next is worth a try. */
#ifndef SERVT_MARK_LINEUP_H
#define SERVT_MARK_LINEUP_H

#include "servt/mark/candidate.h"

enum { LINEUP_MAX_CANDIDATES = 100 };

typedef struct {
    const Marking *marking;
    const Submission *submission;
    Survey survey;
    Candidate *candidates[LINEUP_MAX_CANDIDATES]; /* the likeliest first */
    int count;
    const Candidate *waiting; /* the last, if it needs work before the line can go on; or NULL */
    bool is_cut_short;        /* Some likely agent is not among them. */

    /* Private. */
    const Source **order; /* of the survey's sources */
    int opened;           /* candidates, which a refresh uses again */
} Lineup;

/* There are no candidates while `survey.is_waiting`. */
void lineup_open(Lineup *lineup, const Marking *marking, const Submission *submission);

/* Goes on after work was done on a candidate. */
void lineup_refresh(Lineup *lineup);

/* Whether a candidate is meant as an agent, so that it counts even if it does not play. */
bool lineup_takes_for_agent(const Lineup *lineup, const Candidate *candidate);

/* False for a Makefile that turned out to build something that the overrides rule out. */
bool lineup_allows(const Lineup *lineup, const Candidate *candidate);

void lineup_close(Lineup *lineup);

#endif
