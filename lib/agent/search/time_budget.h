/* How much of the clock one move may take, on a machine that may be crowded. */
#ifndef AGENT_SEARCH_TIME_BUDGET_H
#define AGENT_SEARCH_TIME_BUDGET_H

#include <stdbool.h>

/* How long recent moves took, on the wall clock and on the CPU. Starts zeroed. */
typedef struct {
    double wall_seconds;
    double cpu_seconds;
} Load;

void load_note_move(Load *load, double wall_seconds, double cpu_seconds);

/* The lag: about how long a thread that is ready to run waits for a CPU. 0 on an idle machine. */
double load_lag(const Load *load);

typedef struct {
    double target;   /* a move's even share, in seconds */
    double most;     /* for a move that needs more; it leaves the reserve untouched */
    bool one_thread; /* the clock cannot afford to wait for helper threads to stop */
} TimeBudget;

/* `marks` is how many are on the board. `seconds_left` includes this move's increment. */
TimeBudget time_budget(double seconds_left, double increment, int marks, double lag);

#endif
