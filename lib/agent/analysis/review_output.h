/* A review for people, and for programs. docs/analysis.md describes both. */
#ifndef AGENT_ANALYSIS_REVIEW_OUTPUT_H
#define AGENT_ANALYSIS_REVIEW_OUTPUT_H

#include "agent/analysis/review.h"

/* A row for each move, then the conclusions. */
void review_write_text(FILE *out, const Review *review);

/* The JSON members result, losing_index and moves, without braces. */
void review_write_json(FILE *out, const Review *review);

#endif
