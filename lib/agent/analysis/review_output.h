/* A review for people, and for programs. docs/analysis.md describes both. */
#ifndef AGENT_ANALYSIS_REVIEW_OUTPUT_H
#define AGENT_ANALYSIS_REVIEW_OUTPUT_H

#include "agent/analysis/review.h"

/* A row for each move, each mistake with its board, then the conclusions. */
void review_write_text(FILE *out, const Review *review);

/* Adds its members to an open object. */
void review_write_json(Json *json, const Review *review);

#endif
