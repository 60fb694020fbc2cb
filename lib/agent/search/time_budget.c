#include "agent/search/time_budget.h"

#include "agent/board/board.h"
#include "agent/search/tuning.h"

#include <math.h>

void load_note_move(Load *load, double wall_seconds, double cpu_seconds) {
    load->wall_seconds = LOAD_MEMORY * load->wall_seconds + wall_seconds;
    load->cpu_seconds = LOAD_MEMORY * load->cpu_seconds + cpu_seconds;
}

/* A thread that gets one part in N of a CPU waits while N - 1 others have a time slice each. */
double load_lag(const Load *load) {
    double waited = fmax(load->wall_seconds - load->cpu_seconds, 0);
    return LOAD_TIME_SLICE * waited / fmax(load->cpu_seconds, LOAD_TIME_SLICE);
}

TimeBudget time_budget(double seconds_left, double increment, int marks, double lag) {
    double unpaid = fmax(TIME_OVERHEAD_SECONDS - increment, 0) * (BOARD_SQUARES - marks) / 2;
    double reserve =
        TIME_RESERVE_SECONDS + TIME_RESERVE_SHARE * seconds_left + TIME_RESERVE_LAGS * lag + unpaid;
    /* On a clock too short for the reserve, a move still gets a little, if the increment pays. */
    double least =
        fmax(fmin(TIME_RESERVE_DIP * seconds_left, increment / 2 - lag), TIME_LEAST_SECONDS);
    double usable = fmax(seconds_left - reserve, least);
    double moves_ahead = fmax((DECIDED_BY_MARKS - marks) / 2.0, FEWEST_MOVES_AHEAD);
    double target = (usable + (moves_ahead - 1) * increment) / moves_ahead;
    double most = fmin(TIME_MOST_TARGETS * target, TIME_MOST_SHARE * usable);
    return (TimeBudget){.target = fmin(target, most),
                        .most = most,
                        .one_thread = usable < TIME_LAGS_FOR_THREADS * lag};
}
