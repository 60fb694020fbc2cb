/* What is wrong with an entrant, concluded from its graded moves and put into sentences. */
#ifndef AGENT_DIAGNOSIS_DIAGNOSIS_H
#define AGENT_DIAGNOSIS_DIAGNOSIS_H

#include "agent/diagnosis/lineup.h"
#include "agent/diagnosis/stand_in.h"
#include "agent/diagnosis/symptoms.h"

typedef enum { HEALTH_UNKNOWN, HEALTH_SOUND, HEALTH_FAULTY } Health;

/* An error, or a forfeit. */
typedef struct {
    const GradedGame *game;
    const Decision *decision; /* NULL for a forfeit */
    long rank;
} Example;

typedef struct {
    Evidence evidence;
    int won, drawn, lost, forfeits;
    int turning_move; /* the median of its games' `lost_from`, or 0 */
    bool has_culprit;
    Culprit culprit;
    Comparison comparison;
    Health health;
    Remarks remarks;
    int reach;         /* The examples are its errors within so many moves, and its forfeits... */
    Example *examples; /* ...the most telling first. */
    int example_count;
} Diagnosis;

/* `intended_depth` is how far its author means it to search, or 0. The gradebook must outlive the
 * diagnosis. False and an error when memory runs out. */
bool diagnose(Diagnosis *diagnosis, const Gradebook *gradebook, int intended_depth, Error *error);
void diagnosis_free(Diagnosis *diagnosis);

/* The lines, cells or boards, one bit each, that it is blind to by that flaw. */
unsigned diagnosis_blind_spots(const Diagnosis *diagnosis, Flaw flaw);

#endif
