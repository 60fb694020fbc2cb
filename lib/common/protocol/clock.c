#include "common/protocol/clock.h"

#include <math.h>

Clock clock_start(TimeControl control) {
    int64_t increment = llround(control.increment * 1e6);
    return (Clock){.balance = llround(control.initial * 1e6) - increment, .increment = increment};
}

void clock_credit(Clock *clock) {
    clock->balance += clock->increment;
}

void clock_charge(Clock *clock, int64_t microseconds) {
    clock->balance -= (microseconds / 1000 + 1) * 1000;
}

double clock_seconds_left(const Clock *clock) {
    return (double)clock->balance / 1e6;
}
