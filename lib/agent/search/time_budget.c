#include "agent/search/time_budget.h"

#include "agent/board/board.h"
#include "agent/search/tuning.h"

#include <math.h>

TimeBudget time_budget(double seconds_left, double increment, int marks) {
    double unpaid = fmax(TIME_OVERHEAD_SECONDS - increment, 0) * (BOARD_SQUARES - marks) / 2;
    double reserve = TIME_RESERVE_SECONDS + TIME_RESERVE_SHARE * seconds_left + unpaid;
    /* On a clock too short for the reserve, a move still gets a little. */
    double least = fmax(fmin(TIME_RESERVE_DIP * seconds_left, increment / 2), TIME_LEAST_SECONDS);
    double usable = fmax(seconds_left - reserve, least);
    double moves_ahead = fmax((DECIDED_BY_MARKS - marks) / 2.0, FEWEST_MOVES_AHEAD);
    double target = (usable + (moves_ahead - 1) * increment) / moves_ahead;
    double most = fmin(TIME_MOST_TARGETS * target, TIME_MOST_SHARE * usable);
    return (TimeBudget){.target = fmin(target, most), .most = most};
}
