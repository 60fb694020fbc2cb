/* Which of a submission's candidates is the student's agent, by how they were built and played. */
#ifndef SERVT_MARK_CHOICE_H
#define SERVT_MARK_CHOICE_H

#include "servt/mark/lineup.h"

typedef struct {
    const Candidate *chosen; /* or NULL... */
    Status status;           /* ...for this reason */
    Error note;
    Error passed_over; /* the other programs and why, as in "src/agent.c (a starter)"; or "" */
    const Source *rivals[LINEUP_MAX_CANDIDATES]; /* among which the teacher must choose */
    int rival_count;
} Choice;

void choice_make(Choice *choice, const Lineup *lineup);

#endif
