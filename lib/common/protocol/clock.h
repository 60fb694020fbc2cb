/* The game clock, by the course's arithmetic. */
#ifndef COMMON_PROTOCOL_CLOCK_H
#define COMMON_PROTOCOL_CLOCK_H

#include <stdint.h>

/* In seconds, as given to -t. */
typedef struct {
    double initial;   /* for the first move */
    double increment; /* added at each later request */
} TimeControl;

#define CLOCK_COURSE ((TimeControl){.initial = 30, .increment = 2})
#define CLOCK_LEAST_INITIAL 0.001
#define CLOCK_MOST_SECONDS 1e7

/* One side's time in one game, in microseconds. A balance below zero loses. */
typedef struct {
    int64_t balance;
    int64_t increment;
} Clock;

Clock clock_start(TimeControl control);

/* A request goes out. */
void clock_credit(Clock *clock);

/* A move costs its whole milliseconds plus one. */
void clock_charge(Clock *clock, int64_t microseconds);

double clock_seconds_left(const Clock *clock);

#endif
