/* Counts the nodes of a search on one thread, and tells it when its budget is spent. */
#ifndef PROOF_METER_H
#define PROOF_METER_H

#include "proof/analyst.h"

typedef struct {
    uint64_t nodes;
    bool stopped; /* stays set; what a stopped search returns means nothing */
    Budget budget;
    uint64_t node_limit; /* 0 for none */
    uint64_t next_check; /* in nodes */
    double next_report;  /* in system_seconds() */
} Meter;

/* A meter with only a deadline, in system_seconds(). */
static inline Meter meter_until(double deadline) {
    return (Meter){.budget = {.deadline = deadline}};
}

/* The slow path of `meter_count`. */
void meter_check(Meter *meter);

/* Counts one node. False once the search must stop. */
static inline bool meter_count(Meter *meter) {
    if (++meter->nodes >= meter->next_check) {
        meter_check(meter);
    }
    return !meter->stopped;
}

#endif
