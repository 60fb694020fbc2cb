/* The two halves of a diagnosis's verdict. Only diagnosis.c calls them. */
#ifndef AGENT_DIAGNOSIS_REMARKS_H
#define AGENT_DIAGNOSIS_REMARKS_H

#include "agent/diagnosis/diagnosis.h"

/* Adds a paragraph. `fault` is NULL for one that tells of none, and `summary` is then not used. */
void diagnosis_remark(Diagnosis *diagnosis, const char *fault, const char *summary,
                      const char *format, ...) __attribute__((format(printf, 4, 5)));

/* Sets `clean_depth` and `tested_depth`, which the others read. */
void measure_depth(Diagnosis *diagnosis, const Clusters *clusters);

/* Names the bugs that show as a pattern. Returns whether the search is so broken that its depth
 * means nothing. */
bool remark_on_patterns(Diagnosis *diagnosis, const Clusters *clusters, const Habits *habits,
                        int intended_depth);

/* Says how far it sees, and if no fault is found, that it is sound and where its games turn. */
void remark_on_sight(Diagnosis *diagnosis, const Clusters *clusters, bool broken,
                     int intended_depth);

static inline const char *plural(int count) {
    return count == 1 ? "" : "s";
}

#endif
