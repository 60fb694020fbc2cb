/* How much of the clock one move may take. */
#ifndef AGENT_SEARCH_TIME_BUDGET_H
#define AGENT_SEARCH_TIME_BUDGET_H

typedef struct {
    double target; /* what a move of ordinary difficulty should take, in seconds */
    double most;   /* what leaves the reserve untouched */
} TimeBudget;

/* `marks` is how many are on the board. `seconds_left` includes this move's increment. */
TimeBudget time_budget(double seconds_left, double increment, int marks);

#endif
