#include "agent/search/time_budget.h"

#include <math.h>

/* A loaded machine can hold a process back for this long, whatever the clock. */
static const double STALL_SECONDS = 0.3;
static const double RESERVE_SHARE = 0.05;
/* What a move costs beyond its search. */
static const double OVERHEAD_SECONDS = 0.006;
static const double LEAST_SECONDS = 0.001;

/* Between strong players the result is proven by about this many marks, and moves are instant from
 * there on. So the time goes to the moves before it. */
enum { DECIDED_BY_MARKS = 20, FEWEST_MOVES_AHEAD = 3, MOST_MARKS = 81 };

TimeBudget time_budget(double seconds_left, double increment, int marks) {
    double unpaid = fmax(OVERHEAD_SECONDS - increment, 0) * (MOST_MARKS - marks) / 2;
    double reserve = STALL_SECONDS + RESERVE_SHARE * seconds_left + unpaid;
    /* On a clock too short for the reserve, a move still gets a little. */
    double least = fmax(fmin(0.2 * seconds_left, increment / 2), LEAST_SECONDS);
    double usable = fmax(seconds_left - reserve, least);
    double moves_ahead = fmax((DECIDED_BY_MARKS - marks) / 2.0, FEWEST_MOVES_AHEAD);
    double target = (usable + (moves_ahead - 1) * increment) / moves_ahead;
    double most = fmin(2.5 * target, 0.6 * usable);
    return (TimeBudget){.target = fmin(target, most), .most = most};
}
