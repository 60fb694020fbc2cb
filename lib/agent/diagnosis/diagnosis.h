/* What is wrong with an entrant, concluded from its graded moves and put into sentences. */
#ifndef AGENT_DIAGNOSIS_DIAGNOSIS_H
#define AGENT_DIAGNOSIS_DIAGNOSIS_H

#include "agent/diagnosis/clusters.h"

enum {
    DIAGNOSIS_EXAMPLES = 3,
    DIAGNOSIS_MAX_REMARKS = CLUSTERS_MOST + 12,
    DIAGNOSIS_SUMMARY = 128,
    DIAGNOSIS_REMARK = 512
};

typedef struct {
    const char *fault; /* its kind, as docs/mistakes.md lists them; NULL if it tells of no fault */
    char text[DIAGNOSIS_REMARK];
} Remark;

/* The positions with a forced win to take, or a forced loss to avoid, so many moves away. */
typedef struct {
    int chances;
    int errors;
    int harmless; /* slower wins or quicker losses, whether or not an error was possible */
} Distance;

typedef enum { HEALTH_UNKNOWN, HEALTH_SOUND, HEALTH_FAULTY } Health;

typedef struct {
    const Gradebook *gradebook;
    int won, drawn, lost, forfeits;
    Distance distances[TACTICS_HORIZON + 1];
    int slower_wins, early_losses;
    int clean_depth;  /* it made no error within so many moves */
    int tested_depth; /* and up to this many it had chances enough to show it */
    int turning_move; /* the median of its games' `lost_from`, or 0 */
    unsigned blind[SPOT_KINDS];
    Health health;
    char summary[DIAGNOSIS_SUMMARY]; /* the first fault, or its depth, in a few words */
    int remark_count;
    Remark remarks[DIAGNOSIS_MAX_REMARKS];
    int example_count;
    const Decision *examples[DIAGNOSIS_EXAMPLES];
} Diagnosis;

/* `intended_depth` is how far its author means it to search, or 0. The gradebook must outlive the
 * diagnosis. False and an error when memory runs out. */
bool diagnose(Diagnosis *diagnosis, const Gradebook *gradebook, int intended_depth, Error *error);

#endif
