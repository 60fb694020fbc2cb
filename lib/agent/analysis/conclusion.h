/* What decided a reviewed game: where the loser lost it, and where a side that began with a win let
 * that go. Only what is proven bounds these, so more effort can only narrow them. */
#ifndef AGENT_ANALYSIS_CONCLUSION_H
#define AGENT_ANALYSIS_CONCLUSION_H

#include "agent/analysis/review.h"

enum { FINDING_TEXT = 320, CONCLUSION_MOST_FINDINGS = 3 };

/* Where a side's value last fell. Each pointer is to one of its moves, or NULL. */
typedef struct {
    const ReviewedMove *first, *last; /* one from the first to the last is proven to have done it */
    const ReviewedMove *suspect;      /* the mistake that did, or else the likeliest */
    const ReviewedMove *turn;         /* the last that took the estimate from ahead to behind */
    const ReviewedMove *below_from;   /* the first of those that are all proven to come after it */
} Fall;

typedef struct {
    const ReviewedMove *move; /* that it is about */
    char text[FINDING_TEXT];
} Finding;

typedef struct {
    Fall loss; /* all NULL unless one side is proven lost at the end */
    int count;
    Finding findings[CONCLUSION_MOST_FINDINGS];
} Conclusion;

Conclusion conclusion_of(const Review *review);

#endif
